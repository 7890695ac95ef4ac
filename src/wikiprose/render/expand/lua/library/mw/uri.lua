-- `mw.uri`.
local ask, iteration, concat = library.services.ask, library.iteration, library.table.concat
local check, tostring = library.libraryUtil.checkType, library.values.tostring

local FIELDS = { "protocol", "user", "password", "host", "port", "path", "query", "fragment" }
local SPACES = { QUERY = "%+", PATH = " ", WIKI = "_" }

local uri, methods = {}, {}
local METATABLE = library.views.share({})

local function style_of(name, text, style)
	check(name, 1, text, "string")
	style = string.upper(style or "QUERY")
	return SPACES[style] and style
		or error("bad argument #2 to '" .. name .. "' (expected QUERY, PATH, or WIKI)", 3)
end

function uri.encode(text, style)
	return ask("encode_url", text, style_of("encode", text, style))
end

local function decode_byte(digits)
	return string.char(tonumber(digits, 16))
end

function uri.decode(text, style)
	style = style_of("decode", text, style)
	return (text:gsub(SPACES[style], " "):gsub("%%(%x%x)", decode_byte))
end

function uri.anchorEncode(text)
	check("anchorEncode", 1, text, "string")
	return ask("anchorencode", text)
end

function uri.buildQueryString(query)
	check("buildQueryString", 1, query, "table")
	local fields = {}
	for name, values in iteration.pairs(query) do
		for _, value in iteration.ipairs(type(values) == "table" and values or { values }) do
			fields[#fields + 1] = uri.encode(tostring(name))
				.. (value and "=" .. uri.encode(tostring(value)) or "")
		end
	end
	return concat(fields, "&")
end

function uri.parseQueryString(text, first, last)
	check("parseQueryString", 1, text, "string")
	local query = {}
	for field in text:sub(first or 1, last or -1):gmatch("[^&]+") do
		local name, equals, value = field:match("^([^=]*)(=?)(.*)")
		name, value = uri.decode(name), equals ~= "" and uri.decode(value)
		if query[name] == nil then
			query[name] = value
		else
			query[name] = type(query[name]) == "table" and query[name] or { query[name] }
			table.insert(query[name], value)
		end
	end
	return query
end

-- What stands before the first `separator`, and what follows it, if it is there.
local function cut(text, separator)
	local at = text:find(separator, 1, true)
	if at then
		return text:sub(1, at - 1), text:sub(at + 1)
	end
	return text, nil
end

local function optional(before, part, after)
	return part and before .. part .. (after or "") or ""
end

-- The fields that stand for several others: how to read each, and how to set it.
local READ, SET = {}, {}

function READ:userInfo()
	return self.user and self.user .. optional(":", self.password)
end

function SET:userInfo(text)
	self.user, self.password = nil, nil
	if text then
		self.user, self.password = cut(text, ":")
	end
end

function READ:hostPort()
	return self.host and self.host .. optional(":", self.port)
end

function SET:hostPort(text)
	local host, port = (text or ""):match("^(%b[]):?(.*)")
	if text and not host then
		host, port = cut(text, ":")
	end
	if port and port:find("%D") then
		error("Invalid port number in string", 0)
	end
	self.host, self.port = host, tonumber(port)
end

function READ:authority()
	return self.host and optional("", self.userInfo, "@") .. self.hostPort
end

function SET:authority(text)
	local before, after = cut(text or "", "@")
	self.userInfo, self.hostPort = after and before, after or text
end

function READ:queryString()
	return self.query and uri.buildQueryString(self.query)
end

function SET:queryString(text)
	self.query = text and uri.parseQueryString(text)
end

function READ:relativePath()
	return (self.path or "") .. optional("?", self.queryString) .. optional("#", self.fragment)
end

function SET:relativePath(text)
	text, self.fragment = cut(text or "", "#")
	self.path, self.queryString = cut(text, "?")
end

function METATABLE.__index(self, key)
	return READ[key] and READ[key](self) or methods[key]
end

function METATABLE.__newindex(self, key, value)
	if SET[key] then
		SET[key](self, value)
	else
		library.sealed.rawset(self, key, value)
	end
end

function METATABLE.__tostring(self)
	return optional("", self.protocol, ":") .. optional("//", self.authority) .. self.relativePath
end

function methods:parse(text)
	check("parse", 1, text, "string")
	local protocol, rest = text:match("^([^:/?#]+):(.*)")
	local authority, relative = (rest or text):match("^//([^/?#]*)(.*)")
	self.protocol, self.relativePath = protocol or self.protocol, relative or rest or text
	if authority then
		self.authority = authority
	end
	return self
end

function methods:clone()
	return uri.new(self)
end

function methods:extend(parameters)
	self.query = self.query or {}
	for name, value in iteration.pairs(parameters) do
		self.query[name] = value
	end
	return self
end

function uri.validate(address)
	local invalid = {}
	for _, field in ipairs(FIELDS) do
		local value, expected =
			address[field], field == "port" and "number" or field == "query" and "table" or "string"
		if
			value
			and (
				type(value) ~= expected
				or field == "port" and (value % 1 ~= 0 or value < 1 or value > 65535)
			)
		then
			invalid[#invalid + 1] = "invalid ." .. field
		end
	end
	return #invalid == 0, concat(invalid, "; ")
end
methods.validate = uri.validate

function uri.new(source)
	local address = setmetatable({}, METATABLE)
	if type(source) ~= "table" then
		return address:parse(source or library.title.getCurrentTitle():fullUrl())
	end
	for _, field in ipairs(FIELDS) do
		address[field] = library.mw.clone(source[field])
	end
	return address
end

for _, name in ipairs({ "localUrl", "fullUrl", "canonicalUrl" }) do
	uri[name] = function(page, query)
		local title = library.title.new(tostring(page))
		return title and uri.new(title[name](title, query))
	end
end

return uri

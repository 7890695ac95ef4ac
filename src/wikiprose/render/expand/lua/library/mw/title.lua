-- `mw.title`. A title holds its namespace, text, fragment and interwiki prefix, and derives the rest.
-- The current title begins empty, so that only a module that looks at it depends on the page.
local services, views, site = library.services, library.views, library.site
local check, check_one_of = library.libraryUtil.checkType, library.libraryUtil.checkTypeMulti
local ask, namespaces, as_text = services.ask, site.namespaces, library.values.text

local PROPERTIES = library.title_properties
local SCHEMES = { http = "http:", https = "https:", canonical = "https:" }

local METATABLE = views.share({})

local function from_parts(parts)
	return parts and setmetatable(parts, METATABLE) or nil
end

local function namespace_number(namespace, method, position)
	local found = namespaces[tonumber(namespace) or namespace or 0]
	if not found then
		local problem = "unrecognized namespace '" .. library.values.tostring(namespace) .. "'"
		error(string.format("bad argument #%d to '%s' (%s)", position, method, problem), 3)
	end
	return found.id
end

local function new(text, namespace)
	check_one_of("title.new", 1, text, { "number", "string" })
	if type(text) == "number" then
		return from_parts(ask("title_of_id", text))
	end
	return from_parts(ask("parse_title", text, namespace_number(namespace, "title.new", 2)))
end

local function make(namespace, text, fragment, interwiki)
	check("makeTitle", 2, text, "string")
	local name = namespaces[namespace_number(namespace, "makeTitle", 1)].name
	local prefix = ((interwiki or "") ~= "" and interwiki .. ":" or "") .. (name ~= "" and name .. ":" or "")
	return new(prefix .. text .. ((fragment or "") ~= "" and "#" .. fragment or ""))
end

local methods = {}

function methods:getContent()
	return self.content
end

function methods:inNamespace(namespace)
	return self.namespace == namespace_number(namespace, "inNamespace", 1)
end

function methods:inNamespaces(...)
	for position, namespace in ipairs({ ... }) do
		if self.namespace == namespace_number(namespace, "inNamespaces", position) then
			return true
		end
	end
	return false
end

function methods:hasSubjectNamespace(namespace)
	return namespaces[self.namespace].subject
		== namespaces[namespace_number(namespace, "hasSubjectNamespace", 1)].subject
end

function methods:isSubpageOf(other)
	local parent = other.text .. "/"
	return self.interwiki == other.interwiki
		and self.namespace == other.namespace
		and self.text:sub(1, #parent) == parent
end

function methods:subPageTitle(text)
	return make(self.namespace, self.text .. "/" .. text)
end

function methods:partialUrl()
	return library.uri.encode(self.text, "WIKI")
end

for _, name in ipairs({ "localUrl", "fullUrl", "canonicalUrl" }) do
	methods[name] = function(self, query, protocol)
		query = type(query) == "table" and library.uri.buildQueryString(query) or query or ""
		local url = ask("url", name, as_text(self.fullText), as_text(query))
		return (name == "fullUrl" and SCHEMES[protocol] or "") .. url
	end
end

local function compare(first, second)
	for _, part in ipairs({ "interwiki", "namespace", "text" }) do
		if first[part] ~= second[part] then
			return first[part] < second[part] and -1 or 1
		end
	end
	return 0
end

local function equals(first, second)
	return compare(first, second) == 0
end

METATABLE.__eq = equals

function METATABLE.__lt(first, second)
	return compare(first, second) < 0
end

function METATABLE.__tostring(title)
	return title.prefixedText
end

function METATABLE.__index(title, key)
	if not PROPERTIES[key] then
		return methods[key]
	end
	local value = PROPERTIES[key](title)
	-- The fragment can be changed.
	if key ~= "fullText" then
		title[key] = value
	end
	return value
end

local function new_batch(texts, namespace)
	check("newBatch", 1, texts, "table")
	local batch = {}
	function batch.lookupExistence()
		return batch
	end
	function batch.getTitles()
		local titles = {}
		for index, text in library.iteration.ipairs(texts) do
			titles[index] = new(text, namespace)
		end
		return titles
	end
	return batch
end

return {
	compare = compare,
	equals = equals,
	getCurrentTitle = function()
		return from_parts({})
	end,
	makeTitle = make,
	new = new,
	newBatch = new_batch,
}

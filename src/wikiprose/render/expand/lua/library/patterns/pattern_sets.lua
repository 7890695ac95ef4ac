-- The sets of a pattern (`.`, `%a`, `[^x-z]`), as tables from a character to whether it belongs.
local utf8, find = library.utf8, string.find

local categories = cache(function(character)
	return library.services.ask("category", utf8.code(character))
end)

-- Each class by the Unicode categories that it holds, and by the characters that it holds besides.
local CLASSES = {
	a = { "^L" },
	c = { "Cc" },
	d = { "Nd" },
	l = { "Ll" },
	p = { "^P" },
	s = { "^Z", "^[\t-\r]", "^\194\133", "^\225\160\142" },
	u = { "Lu" },
	x = { "^$", "^[0-9A-Fa-f]", "^\239\188[\144-\153\161-\166]", "^\239\189[\129-\134]" },
	z = { "^$", "^%z" },
}

local function in_class(letter, character)
	if letter == "w" then
		return in_class("a", character) or in_class("d", character)
	end
	for index, pattern in ipairs(CLASSES[letter]) do
		if find(index == 1 and categories[character] or character, pattern) then
			return true
		end
	end
	return false
end

local function matches_escape(letter, character)
	if not find(letter, "^[acdlpsuwxzACDLPSUWXZ]") then
		return letter == character
	end
	local lower = string.lower(letter)
	return in_class(lower, character) == (lower == letter)
end

local function unicode_test(source)
	local parts = utf8.characters(source)
	if source == "." then
		return function()
			return true
		end
	elseif parts[1] ~= "[" then
		return function(character)
			return parts[2] and matches_escape(parts[2], character) or source == character
		end
	end
	local negated = parts[2] == "^"
	return function(character)
		local code, index = utf8.code(character), negated and 3 or 2
		while index < #parts do
			local part, found, length = parts[index], nil, 1
			if part == "%" then
				found, length = matches_escape(parts[index + 1], character), 2
			elseif parts[index + 1] == "-" and index + 2 < #parts then
				found, length = utf8.code(part) <= code and code <= utf8.code(parts[index + 2]), 3
			else
				found = part == character
			end
			if found then
				return not negated
			end
			index = index + length
		end
		return negated
	end
end

local function byte_test(source)
	return function(character)
		if #source > 1 then
			return find(character, source) ~= nil
		end
		return source == "." or source == character
	end
end

-- The first bytes of a class's members beyond ASCII. The classes of letters and punctuation have most.
local FIRST_BYTES =
	{ c = "\194", d = "\217\219\223-\225\234\239\240", s = "\194\225-\227", x = "\239", z = "" }

-- A test of a byte beyond ASCII that is true at least where a member of the set begins with it.
local function first_byte_test(source)
	local of_classes = ""
	for letter in string.gmatch(source, "%%(.)") do
		of_classes = of_classes .. (FIRST_BYTES[letter] or find(letter, "%a") and "\194-\244" or "")
	end
	if source == "." or find(source, "^%[^") or find(source, "%z") then
		return byte_test(".")
	end
	local is_listed = byte_test((string.gsub(source, "[\128-\191]", "")))
	return function(first)
		return is_listed(first) or of_classes ~= "" and find(first, "[" .. of_classes .. "]") ~= nil
	end
end

-- Which bytes are members for certain, and with which a member may begin.
local function byte_members(source, unicode)
	local is_member = byte_test(unicode and string.gsub(source, utf8.BEYOND_ASCII, "\128") or source)
	if unicode and find(source, "%%[pP]") or find(source, "%z") then
		is_member = unicode_test(source)
	end
	local certain, possible = {}, {}
	for code = 0, unicode and 127 or 255 do
		certain[code] = is_member(string.char(code))
		possible[code] = certain[code]
	end
	if unicode then
		local alike = not find(source, "[\128-\255]") and not find(source, "%%%a")
		local all, may_begin = alike and unicode_test(source)("é"), first_byte_test(source)
		for code = 128, 255 do
			certain[code], possible[code] = all, code >= 194 and may_begin(string.char(code))
		end
	end
	return certain, possible
end

local function sets(unicode)
	return cache(function(source)
		local members = cache((unicode and unicode_test or byte_test)(source))
		members[""] = false
		local certain, possible = byte_members(source, unicode)
		return { members = members, certain = certain, possible = possible }
	end)
end

local UNFIT_IN_A_RANGE = { [0] = "%z", [37] = "%%", [45] = "%-", [93] = "%]", [94] = "%^" }

-- A set of bytes as C reads it, or nil if it is empty.
local function class_of(bytes)
	local class, code = "", 0
	while code < 256 do
		local first = code
		while bytes[code] and not UNFIT_IN_A_RANGE[code] do
			code = code + 1
		end
		if code > first then
			class = class .. string.char(first, 45, code - 1)
		else
			class, code = class .. (bytes[code] and UNFIT_IN_A_RANGE[code] or ""), code + 1
		end
	end
	return class ~= "" and "[" .. class .. "]" or nil
end

return { bytes = sets(false), unicode = sets(true), class_of = class_of }

-- `find`, `match`, `gmatch` and `gsub` on the matcher in Lua, for bytes and for characters.
local utf8, charge = library.utf8, library.budget.charge
local sub, find, type = string.sub, string.find, type

local REPLACEMENTS = { string = true, number = true, table = true, ["function"] = true }

local function after_character(program, text, at)
	return at + 1 + (program.following[sub(text, at, at)] or 0)
end

-- The first match from byte `at` on: where it begins, and where what follows it does.
local function search(program, text, at)
	local run, seek, following = program.run, program.seek, program.following
	if program.anchored then
		local finish = run(text, at)
		return finish and at, finish
	end
	while at <= #text + 1 do
		at = seek and seek(text, at) or at
		local finish = run(text, at)
		if finish then
			return at, finish
		end
		at = at + 1 + (following[sub(text, at, at)] or 0)
	end
end

local function whole_number(value, default, name)
	local number = value == nil and default or tonumber(value)
	if not number then
		error("bad argument to '" .. name .. "' (number expected, got " .. type(value) .. ")", 0)
	end
	return number == number and math.modf(number) or 0
end

local function functions(unicode)
	local programs = cache(function(pattern)
		return library.matcher.compile(pattern, unicode)
	end)

	local function compiled(pattern)
		-- Compiling is not counted, so a pattern that is long enough to make it slow must be expensive.
		charge(#pattern * (1 + #pattern / 64))
		return programs[pattern]
	end

	local function position(text, at)
		return unicode and utf8.count_before(text, at) + 1 or at
	end

	-- A pattern without captures has the whole match as its first.
	local function capture(program, text, first, finish, index)
		if index > 0 and program.captures > 0 or index > 1 then
			if not program.closed[index] then
				error(index > program.captures and "invalid capture index" or "unfinished capture", 0)
			elseif not program.ends[index] then
				return position(text, program.starts[index])
			end
			first, finish = program.starts[index], program.ends[index]
		end
		charge((finish - first) / 8)
		return sub(text, first, finish - 1)
	end

	local function captures_of(program, text, first, finish)
		local captures = {}
		for index = 1, math.max(program.captures, 1) do
			captures[index] = capture(program, text, first, finish, index)
		end
		return captures
	end

	local function start_byte(text, start, name)
		start = whole_number(start, 1, name)
		if start < 0 then
			start = start + position(text, #text + 1)
		end
		start = math.max(start, 1)
		return unicode and utf8.skip(text, 1, start - 1) or math.min(start, #text + 1)
	end

	local function substitute(replacement, program, text, first, finish)
		if type(replacement) == "function" then
			return replacement(unpack(captures_of(program, text, first, finish)))
		elseif type(replacement) == "table" then
			return replacement[capture(program, text, first, finish, 1)]
		end
		charge(#replacement)
		if not find(replacement, "%", 1, true) then
			return replacement
		end
		return string.gsub(replacement, "%%(.?)", function(letter)
			if find(letter, "^[0-9]") then
				return capture(program, text, first, finish, tonumber(letter))
			end
			return unicode and letter ~= "%" and "%" .. letter or letter == "" and "\0" or letter
		end)
	end

	local exports = { position = position, start_byte = start_byte }

	function exports.byte_finder(text, pattern)
		local program = compiled(pattern)
		return function(at)
			return search(program, text, at)
		end
	end

	function exports.find(text, pattern, start)
		local program = compiled(pattern)
		local first, finish = search(program, text, start_byte(text, start, "find"))
		if not first then
			return nil
		end
		local captures = program.captures > 0 and captures_of(program, text, first, finish) or {}
		return position(text, first), position(text, finish) - 1, unpack(captures)
	end

	function exports.match(text, pattern, start)
		local program = compiled(pattern)
		local first, finish = search(program, text, start_byte(text, start, "match"))
		if not first then
			return nil
		end
		return unpack(captures_of(program, text, first, finish))
	end

	function exports.gmatch(text, pattern)
		local program, at = compiled(sub(pattern, 1, 1) == "^" and "%" .. pattern or pattern), 1
		return function()
			local first, finish = search(program, text, at)
			if first then
				at = finish > first and finish or after_character(program, text, finish)
				return unpack(captures_of(program, text, first, finish))
			end
		end
	end

	function exports.gsub(text, pattern, replacement, limit)
		if not REPLACEMENTS[type(replacement)] then
			error("bad argument #3 to 'gsub' (string/function/table expected)", 0)
		elseif type(replacement) == "number" then
			replacement = replacement .. ""
		end
		local program, pieces, copied, at, count = compiled(pattern), {}, 1, 1, 0
		limit = math.min(whole_number(limit, math.huge, "gsub"), program.anchored and 1 or math.huge)
		while count < limit do
			local first, finish = search(program, text, at)
			if not first then
				break
			end
			local value = substitute(replacement, program, text, first, finish)
			if value then
				if type(value) ~= "string" and type(value) ~= "number" then
					error("invalid replacement value (a " .. type(value) .. ")", 0)
				end
				pieces[#pieces + 1] = sub(text, copied, first - 1)
				pieces[#pieces + 1] = value
				copied = finish
			end
			at, count = finish > first and finish or after_character(program, text, finish), count + 1
		end
		pieces[#pieces + 1] = sub(text, copied)
		return library.table.concat(pieces), count
	end

	return exports
end

return { bytes = functions(false), unicode = functions(true) }

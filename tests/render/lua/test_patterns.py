"""The matcher in Lua, checked against the one in C."""

import re
from urllib.parse import quote

import pytest
import unicodedata2
from hypothesis import given, settings
from hypothesis import strategies as st
from lua_wiki import Wiki, run
from lupa.lua51 import LuaRuntime

SETS = [*"xyX1 ,.", *"%a %d %s %S %w %u %p %. [xy] [^x] [x-y1] [^%s,] [%d%u]".split()]
ITEMS = st.one_of(
    st.tuples(st.sampled_from(SETS), st.sampled_from(["", "", *"*+-?"])).map("".join),
    st.sampled_from(["%bxy", "%f[%w]", "%f[%W]", "()", "(x*)", "(.-)", "(%w+)", "(.)%1", "("]),
)
PATTERNS = st.tuples(
    st.sampled_from(["", "^"]), st.lists(ITEMS, max_size=5).map("".join), st.sampled_from(["", "$"])
).map("".join)
TEXTS = st.text("xyX1 ,.", max_size=12)
# Characters of two, three and four bytes that are of the same classes, and in the same order.
WIDE = str.maketrans("xyX1", "аб𝐀१")

RESULTS = """
    local functions, text, pattern, start = ...
    local all = {}
    local function joined(...)
        local values = {...}
        for index, value in ipairs(values) do values[index] = tostring(value) end
        return table.concat(values, "/")
    end
    local function note(ok, ...) all[#all + 1] = ok and joined(...) or "failed" end
    note(pcall(functions.find, text, pattern, start))
    note(pcall(functions.match, text, pattern, start))
    note(pcall(functions.gsub, text, pattern, "<%0%1>"))
    note(pcall(functions.gsub, text, pattern, joined, 2))
    note(pcall(function() for a, b in functions.gmatch(text, pattern) do note(true, a, b) end end))
    return "=" .. table.concat(all, ";")
"""
IN_C = LuaRuntime().eval(f"function(...) return (function(...) {RESULTS} end)(string, ...) end")
WIKI = Wiki(
    Compare=f"""
        local function read(index) return mw.uri.decode(frame.args[index], "PATH") end
        local functions = frame.args[1] == "unicode" and mw.ustring or string
        return (function(...) {RESULTS} end)(functions, read(2), read(3), tonumber(read(4)))
    """
)


def in_sandbox(kind, text, pattern, start):
    return WIKI.invoke("Compare", kind, quote(text), quote(pattern), start)


@settings(max_examples=500)
@given(TEXTS, PATTERNS, st.integers(-14, 14))
def test_characters_match_as_bytes_do(text, pattern, start):
    expected = IN_C(text, pattern, start)
    wide = in_sandbox(
        "unicode",
        text.translate(WIDE),
        re.sub("(?<!%)[xyX1]", lambda m: m[0].translate(WIDE), pattern),
        start,
    )
    assert wide.translate({new: old for old, new in WIDE.items()}) == expected


@settings(max_examples=500)
@given(TEXTS, PATTERNS, st.integers(-14, 14))
def test_a_pattern_too_costly_for_c_matches_the_same(text, pattern, start):
    anchor = "^" * pattern.startswith("^")
    costly = anchor + "q?" * 24 + pattern.removeprefix("^")
    assert in_sandbox("bytes", text, costly, start) == IN_C(text, costly, start)


@pytest.mark.parametrize(("letter", "category"), [("d", "Nd"), ("s", "Z"), ("c", "Cc")])
def test_a_search_skips_no_member_of_a_class(letter, category):
    members = [code for code in range(0x80, 0x20000) if unicodedata2.category(chr(code)).startswith(category)]
    text = f"mw.ustring.char(unpack{{{', '.join(map(str, members))}}})"
    body = f"return (select(2, mw.ustring.gsub({text}, '[я%{letter}]', '')))"
    assert run(body) == str(len(members))


def test_ordinary_patterns_fit_the_budget_on_a_long_page():
    body = """
        local text = (" Ένα κείμενο [[link|label]] {{a|{{b}}}}\\n"):rep(10000)
        local lines, at = 0, 1
        while text:find("%s*\\n", at) do
            lines, at = lines + 1, select(2, text:find("%s*\\n", at)) + 1
        end
        return table.concat({
            #text:match("^%s*(.-)%s*$"), lines, select(2, text:gsub("%[%[(.-)|(.-)%]%]", "%2")),
            select(2, mw.ustring.gsub(text, "%b{}", "")), #mw.text.split(text, "%s*\\n"),
        }, " ")
    """
    assert run(body) == "499998 10000 10000 10000 10001"

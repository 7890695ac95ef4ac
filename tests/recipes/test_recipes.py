import pytest
from made_up_wiki import write_recipe

from wikiprose.errors import WikiCleanError
from wikiprose.recipes.configs import plan_configs
from wikiprose.recipes.resolve import Typed

STEPS = """
    def first(article, *, size: int = 1, words: tuple[str, ...] = (), label: str = ""): pass
    def needy(article, *, size: int): pass
    def last(row: Row): pass
"""
BASE = """
    description = "Ключ"
    [steps.z]
    use = "steps.py:last"
    [steps.a]
    use = "steps.py:first"
    size = 2
    label = "kept"
    [steps.nfc]
"""


@pytest.fixture
def resolved(tmp_path):
    write_recipe(tmp_path, BASE, STEPS, "base")

    def resolved(toml, settings=None):
        return plan_configs([write_recipe(tmp_path, toml, STEPS)], settings)[0].recipe

    return resolved


@pytest.mark.parametrize(
    ("config", "recipe", "language"),
    [
        ("cleaned", "cleaned", None),
        ("gn", "cleaned", "gn"),
        ("ka", "ka", "ka"),
        ("ka.markdown", "markdown", "ka"),
        ("ba.precleaned", "ba.precleaned", "ba"),
        ("zh-min-nan.precleaned", "precleaned", "zh-min-nan"),
    ],
)
def test_a_config_names_a_recipe_and_a_language(config, recipe, language):
    (plan,) = plan_configs([config])
    assert (plan.name, plan.recipe.name, plan.recipe.language) == (config, recipe, language)


def test_a_child_overrides_adds_places_and_drops_steps(resolved):
    recipe = resolved("""
        extends = "base.toml"
        without = ["nfc"]
        [steps.a]
        size = 3
        [steps.main_page]
        [steps.b]
        use = "steps.py:first"
        before = "a"
    """)
    assert [step.label for step in recipe.steps] == ["b", "a", "main_page", "z"]
    assert recipe.steps[1].parameters == {"size": 3, "words": [], "label": "kept"}
    assert recipe.description == "Ключ"


@pytest.mark.parametrize(
    ("parameter", "typed", "value"),
    [
        ("size", "30", 30),
        ("label", "30", "30"),
        ("words", '["x", "y"]', ["x", "y"]),
        ("words", "x y,z", ["x y", "z"]),
    ],
)
def test_set_reads_a_value_as_its_parameters_type(resolved, parameter, typed, value):
    recipe = resolved('extends = "base.toml"', {f"a.{parameter}": Typed(typed)})
    assert recipe.steps[0].parameters[parameter] == value


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('extend = "cleaned"', "unknown key 'extend'. Did you mean 'extends'?"),
        ('extends = "claened"', "unknown recipe 'claened'. Did you mean 'cleaned'?"),
        ("", "is empty"),
        ('extends = "mine.toml"', "extends itself"),
        ("[steps.min_lenght]", "[steps.min_lenght]: unknown step 'min_lenght'. Did you mean 'min_length'?"),
        ("[steps.min_words]\nword = 3", "unknown parameter 'word'. Did you mean 'words'?"),
        ("[steps.min_words]\nwords = 'many'", "words cannot be 'many'. Expected `int`"),
        ("[steps.script_statistics]\nscript = 5", "script cannot be 5. Expected a script's name"),
        ("[profile]\nlist_titles = ['a)(b']", "'a)(b' is not a regular expression"),
        ("[steps.nfc]\nafter = 'nothing'", "unknown step 'nothing'"),
        ("[steps.'steps.py:needy']", "the parameter 'size' needs a value"),
        ("[steps.'absent.py:first']", "there is no file"),
        ("without = ['nfc']", "unknown step 'nfc'"),
        ("columns = ['titel']", "no step fills in 'titel'. Did you mean 'title'?"),
        ("columns = ['id', 'id']", "'id' is there twice"),
        ("columns = [{ name = 'x', type = 'text' }]", "'text' is not a column type"),
        ("language = 'xyzzy'", "xyzzy"),
        ("[card]\nlicence = 'x'", "Did you mean 'license'?"),
        ("[profile]\nfooter = []", "Did you mean 'footers'?"),
        ("description = “curly”", "is not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_file(resolved, toml, message):
    with pytest.raises(WikiCleanError, match=r"mine\.toml") as error:
        resolved(toml)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("configs", "options", "message"),
    [
        (["claened"], {}, "Did you mean 'cleaned'"),
        (["gn.sentence"], {}, "Did you mean 'sentences'"),
        (["gn.ka"], {}, "only for the language ka"),
        (["absent.toml"], {}, "Cannot read absent.toml"),
        (["cleaned"], {"name": "../up"}, "cannot be the name"),
        (["cleaned"], {"name": "reviews"}, "cannot be the name"),
        (["cleaned", "gn"], {"name": "x"}, "exactly one config"),
        (["cleaned"], {"settings": {"min_word.words": 1}}, "Did you mean 'min_words'"),
    ],
)
def test_a_bad_config_is_named(configs, options, message):
    with pytest.raises(WikiCleanError, match=message):
        plan_configs(configs, **options)


def test_a_replacement_may_set_flags(resolved):
    recipe = resolved("[profile]\ntypos = [{ pattern = '(?i)teh', by = 'the' }]")
    assert recipe.profile == {"typos": [{"pattern": "(?i)teh", "by": "the"}]}


def test_a_recipe_is_read_as_editors_save_it(resolved, tmp_path):
    path = tmp_path / "base.toml"
    expected = plan_configs([path])
    path.write_text(BASE.rstrip(), encoding="utf-8-sig", newline="\r\n")
    assert plan_configs([path]) == expected
    for encoding in ("utf-16", "cp1251"):
        path.write_text(BASE, encoding=encoding)
        with pytest.raises(WikiCleanError, match="is not UTF-8"):
            plan_configs([path])

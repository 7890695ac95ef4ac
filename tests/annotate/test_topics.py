import json

import pytest
from annotating import annotate, build, prose, table
from made_up_wiki import write_recipe

PAGES = {
    "Ada": "[[Category:1815 births]][[Category:English mathematicians]]",
    "Flow": "[[Category:Films about rivers]][[Category:Films about people]][[Category:Upkeep]]",
    "Otter": "{{Taxobox}}",
    "Tarn": "[[Category:Tarns]]",
    "Ceviche": "[[Category:Peru]]",
    "Wren": "[[Category:Manu]]",
    "Battle of Oxton": "[[Category:Loop]]",
    "Moor": "[[Category:Heide]]",
    "Peru": "",
}
SUPPORT = {
    "Template:Taxobox": '<table class="infobox"><tr><td>x</td></tr></table>[[Category:Mustelids]]',
    "Category:Upkeep": "__HIDDENCAT__",
    "Category:Tarns": "[[Category:Lakes by type]]",
    "Category:Peru": "[[Category:Countries in South America]]",
    "Category:Manu": "{{Commonscat|Birds}}",
    "Category:Loop": "[[Category:Loop]]",
}


def topics(folder, *arguments, config="precleaned", language="en", pages=PAGES):
    texts = {title: f"{prose(title)}\n{text}" for title, text in pages.items()}
    corpus = build(folder, texts | SUPPORT, config, language=language)
    annotate("topics", corpus, "--dump", folder / "dump.xml", *arguments)
    return {row["title"]: row for row in table(corpus, "topics", getattr(config, "stem", config))}


def test_topics_come_from_categories_their_parents_templates_and_titles(tmp_path):
    rows = topics(tmp_path)
    assert {title: (row["topics"], row["topic_source"]) for title, row in rows.items()} == {
        "Ada": (["mathematics"], "categories"),
        "Flow": (["film_and_television"], "categories"),
        "Otter": (["biology"], "templates"),
        "Tarn": (["geography"], "categories"),
        "Ceviche": ([], None),
        "Wren": (["biology"], "categories"),
        "Battle of Oxton": (["history"], "title"),
        "Moor": ([], None),
        "Peru": ([], None),
    }
    assert rows["Tarn"]["topic_scores"] == [{"topic": "geography", "score": 0.5}]
    assert [title for title, row in rows.items() if row["is_person"]] == ["Ada"]
    assert (rows["Ada"]["school_relevant"], rows["Flow"]["school_relevant"]) == (True, False)
    assert rows["Flow"]["categories"] == ["Films about rivers", "Films about people"]
    assert rows["Otter"]["categories"] == ["Mustelids"]
    report = tmp_path / "corpus" / "annotations" / "precleaned" / "topics.md"
    assert "| Heide | 1 |" in report.read_text(encoding="utf-8")


def test_wikidata_outweighs_categories(tmp_path):
    def entity(item, title, kind):
        claim = {"mainsnak": {"datavalue": {"value": {"numeric-id": kind}}}, "rank": "normal"}
        return json.dumps({"id": item, "sitelinks": {"enwiki": {"title": title}}, "claims": {"P31": [claim]}})

    entities = [entity("Q901", "Ada", 9143), entity("Q902", "Moor", 5)]
    (tmp_path / "wikidata.json").write_text("[\n" + ",\n".join(entities) + "\n]\n", encoding="utf-8")
    rows = topics(tmp_path, "--wikidata", tmp_path / "wikidata.json")
    ada = rows["Ada"]
    assert (ada["wikidata"], ada["primary_topic"], ada["topic_source"]) == ("Q901", "technology", "wikidata")
    assert (ada["is_person"], rows["Moor"]["is_person"]) == (False, True)


def test_a_recipe_and_a_file_add_rules(tmp_path):
    recipe = write_recipe(
        tmp_path, "extends = 'precleaned'\n[profile.topics.geography]\ncategories = ['heide']"
    )
    (tmp_path / "rules.toml").write_text("[flags.upland]\ntopics = ['geography']", encoding="utf-8")
    rows = topics(tmp_path, "--rules", tmp_path / "rules.toml", config=recipe)
    assert [title for title, row in rows.items() if row["upland"]] == ["Tarn", "Moor"]


def test_a_profile_defines_the_home_region(tmp_path):
    pages = {"ମହାନଦୀ": "[[Category:ଓଡ଼ିଶାର ନଦୀ]]", "କବି": "[[Category:୧୯୦୦ ଜନ୍ମ]]"}
    rows = topics(tmp_path, language="or", pages=pages).values()
    found = [(row["primary_topic"], row["home_region"], row["is_person"]) for row in rows]
    assert found == [("geography", True, False), (None, False, True)]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("[flags.x]\ntopics = ['geografy']", "Did you mean 'geography'?"),
        ("[topics.x]\ntitles = ['(']", "is not a regular expression"),
        ("[topics.x]\ntopics = ['music']", "only a flag can have"),
        ("[topics.x]\nclasses = ['Q5 (human']", "Wikidata ids such as Q5"),
        ("[flags.title]\ntitles = ['a']", "another column's name"),
        ("[topic.x]", "Did you mean 'topics'?"),
        ("", "give dump.xml with --dump"),
    ],
)
def test_mistakes_are_named(tmp_path, rules, message):
    corpus = build(tmp_path, {"Ada": prose(1)})
    (tmp_path / "rules.toml").write_text(rules, encoding="utf-8")
    assert message in annotate("topics", corpus, "--rules", tmp_path / "rules.toml", fails=True)

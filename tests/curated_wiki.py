"""A small wiki of random Odia words with some English in it."""

import random

_WORDS = "ନଦୀ ପଥର ବନ୍ଦର ଶୀତ ବଜାର ପୋଲ ବଗିଚା ଦୀପ ଉପତ୍ୟକା ଜଙ୍ଗଲ ଦୁର୍ଗ କଳ ଗାଁ ସହର ମନ୍ଦିର ପାହାଡ ଘର ବାଟ ମାଟି ପାଣି".split()


def words(seed, count=9):
    return " ".join(random.Random(seed).choices(_WORDS, k=count))


def sentence(seed):
    return f"{words(seed)} ।"


PLAIN = sentence("plain")
DIGITS = f"{words('digits')} ୧୯୪୭ ରେ {words('more', 3)} ।"
"""`or` writes it with ASCII digits."""
STARRED = f"{words('starred')} * {words('star', 3)} ।"
"""Markdown escapes its star."""
MARKED = f"{words('marked')} ।"
"""The page has a typed reference mark after it, which `precleaned` keeps."""
REPEATED = f"{words('repeated')} ୨୦ ।"
ENGLISH = "The old bridge was built of stone in 1896 and it is still used by the people of the town."
ENGLISH_HEADING = "Later years"
TRANSLATION = f"{words('translation', 12)} ୧୮୯୬ ରେ ।"
HEADING, ITEMS = words("heading", 2), [sentence("first"), sentence("second")]
TABLE = '{| class="wikitable"\n|+ ତାଲିକା\n! ଗାଁ !! ଘର\n|-\n| ପୋଲ || 12\n|-\n| କଳ || 34\n|}'
HOSTILE = "<img src=x onerror=document.title='ran'>"

PAGES = {
    "ନଦୀ": "\n\n".join([sentence(1), PLAIN, DIGITS, STARRED, f"{MARKED}[2]", REPEATED]),
    "ପୋଲ": f"{sentence(2)}\n\n{ENGLISH}\n\n{REPEATED}\n== {ENGLISH_HEADING} ==\n"
    "It was closed for a while when the river rose and there was no way to cross it.",
    "ବଜାର": f"{sentence(3)} {sentence(4)}\n== {HEADING} ==\n* {ITEMS[0]}\n* {ITEMS[1]}\n{TABLE}\n"
    f"{words(5)} <math>x^2</math> ।\n== Geography ==\n{sentence(6)}",
    "ଦୁର୍ଗ": f"{sentence(7)} {sentence(8)}",
    **{f"ଗାଁ {number}": f"{sentence(number)} {sentence(-number - 100)}" for number in range(10, 70)},
}
RIVER, BRIDGE, MARKET, FORT = 1, 2, 3, 4

// Saving decisions. The page shows one only when the server has it on disk.

import { configApi } from "./api.js";
import { toast } from "./dom.js";

export const MARK_LISTS = ["drop_paragraphs", "rewrite_paragraphs", "drop_everywhere"];
const UNDECIDED = {
  verdict: null,
  note: "",
  drop_paragraphs: [],
  rewrite_paragraphs: [],
  drop_everywhere: [],
};

const done = [];
let saving = Promise.resolve();

export const reviewOf = (article) => ({ ...UNDECIDED, ...article.review });
const decisionOf = (article) => JSON.stringify(Object.keys(UNDECIDED).map((key) => reviewOf(article)[key]));

/** `review` with no decision on the paragraph, or with `mark` in the list `into` as its only one. */
export function marked(review, sha1, into, mark) {
  const lists = MARK_LISTS.map((list) => [list, review[list].filter((each) => each.sha1 !== sha1)]);
  const changed = { ...review, ...Object.fromEntries(lists) };
  if (into) changed[into].push({ sha1, ...mark });
  return changed;
}

/** Saves what `change` makes of the review, once earlier saves are through. Resolves to whether it did. */
export function save(config, article, change, message, canUndo = true) {
  saving = saving.then(async () => {
    const before = reviewOf(article);
    const { id, title, text_sha1 } = article;
    const review = { ...change(before), dataset: "", id, title, text_sha1 };
    try {
      Object.assign(article, await configApi(config, "decide", { review, replaces: article.version }));
    } catch (error) {
      toast(`Not saved. ${error.message}.`, true);
      if (error.status === 409) {
        await configApi(config, `article/${id}`).then(
          (fresh) => Object.assign(article, fresh),
          () => {},
        );
      }
      return false;
    }
    if (canUndo) done.push({ config, id, before, after: decisionOf(article) });
    toast(`Saved: ${message}`);
    return true;
  });
  return saving;
}

/** Takes back the last decision made in this tab, and resolves to its article's id. */
export async function undo() {
  await saving;
  const last = done.pop();
  if (!last) return void toast("Nothing to undo");
  const article = await configApi(last.config, `article/${last.id}`);
  if (decisionOf(article) !== last.after) toast("Not undone. This decision was changed elsewhere.", true);
  else await save(last.config, article, () => last.before, `undid the last change to ${article.title}`, false);
  return last.id;
}

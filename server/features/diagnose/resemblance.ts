import { memoised } from "../../common/memo";
import type { Finding } from "../../rules/finding";
import type { RuleDescription } from "../../rules/rule";
import { textOf } from "../../syntax/source";
import { type Terms, termsOf } from "./terms";

/** What a shared term counts for, by where the finding has it. */
const WEIGHTS = { message: 1, headline: 0.7, explanation: 0.35, identifier: 6 } as const;

/** Added to the size of every error, so that one shared word is not enough for a very short one. */
const LEAST_SIZE = 10;

/** A long log repeats itself, and its first distinct errors are the telling ones. */
const MOST_MESSAGES = 50;

/** Of the code that a finding marks, this many characters count as its words. */
const MOST_CODE = 120;

interface Page {
  readonly summary: Terms;
  readonly symptoms: Terms;
  readonly explanation: Terms;
}

/**
 * Measures how much an error's words have in common with a finding and its rule's page. A word counts by how few rules
 * use it, and the sum is set against the length of the error, so that a long one does not resemble everything.
 */
export function resemblanceTo(
  errors: readonly string[],
  rules: readonly RuleDescription[],
): (finding: Finding) => number {
  const pages = new Map(rules.map((rule) => [rule.id, pageOf(rule)]));
  const rarityOf = raritiesIn([...pages.values()]);
  const messages = errors.slice(0, MOST_MESSAGES).map((text) => {
    const { words, identifiers } = termsOf(text);
    const known = [...words].filter((word) => rarityOf(word) > 0);
    const size = known.reduce((sum, word) => sum + rarityOf(word), LEAST_SIZE);
    return { known, identifiers: [...identifiers], scale: Math.sqrt(size) };
  });

  return ({ rule, message, about, at }) => {
    const page = pages.get(rule);
    if (!page) return 0;
    const own = termsOf([message, textOf(at).slice(0, MOST_CODE), ...Object.values(about ?? {}).flat()].join(". "));
    // The symptoms of a rule that is a table of rows are mostly those of other rows.
    const headlines = about?.text ? [page.summary] : [page.summary, page.symptoms];
    const weightOf = (word: string): number => {
      if (own.words.has(word)) return WEIGHTS.message;
      if (headlines.some(({ words }) => words.has(word))) return WEIGHTS.headline;
      return page.explanation.words.has(word) ? WEIGHTS.explanation : 0;
    };
    const scores = messages.map(({ known, identifiers, scale }) => {
      const byWords = known.reduce((sum, word) => sum + rarityOf(word) * weightOf(word), 0);
      return (byWords + identifiers.filter((each) => own.identifiers.has(each)).length * WEIGHTS.identifier) / scale;
    });
    return Math.max(0, ...scores);
  };
}

const termsOfPage = memoised(termsOf);

function pageOf({ id, page }: RuleDescription): Page {
  const { summary, symptoms, why } = page();
  return {
    summary: termsOfPage(`${id}. ${summary}`),
    symptoms: termsOfPage(symptoms.map(({ example }) => example).join(". ")),
    explanation: termsOfPage(why),
  };
}

/** The inverse frequency of a word among the pages. It is 0 for a word that none has, which is most often a user's name. */
function raritiesIn(pages: readonly Page[]): (word: string) => number {
  const counts = new Map<string, number>();
  for (const { summary, symptoms, explanation } of pages) {
    for (const word of new Set([...summary.words, ...symptoms.words, ...explanation.words]))
      counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return (word) => Math.log(pages.length / (counts.get(word) ?? pages.length));
}

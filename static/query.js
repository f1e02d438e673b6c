// Reads what people type or paste into the terms of an index. render/view/search/words.go makes the same terms of the papers.

const MAX_WORD_LENGTH = 40;
/** A registration number has at least so many digits and characters, and at most so many parts. */
const FEWEST_DIGITS = 4;
const SHORTEST_NUMBER = 6;
const MOST_PARTS = 8;

/** @type {Record<string, string>} */
const UNDECOMPOSED = { ß: "ss", æ: "ae", œ: "oe", ø: "o", đ: "d", ð: "d", þ: "th", ł: "l", ı: "i", ħ: "h", ς: "σ" };

/**
 * Lower case without accents, so that "muller" finds Müller and "ruchala" Ruchała.
 * @param {string} text
 */
function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^ -~]/g, (letter) => UNDECOMPOSED[letter] ?? letter);
}

/** @param {string} text */
function wordsOf(text) {
  const spaced = fold(text).replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu, " $& ");
  return (spaced.match(/[\p{L}\p{Nd}]+/gu) ?? []).map((word) => Array.from(word).slice(0, MAX_WORD_LENGTH).join(""));
}

/**
 * Each DOI in a text, with and without what a sentence or a publisher's address puts after it.
 * @param {string} text
 */
function doisIn(text) {
  const decoded = text.replace(/%([0-7][0-9a-f])/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
  // A line may have broken after the slash or a hyphen.
  const mended = fold(decoded).replace(/[\p{Pd}−]\s*/gu, "-").replace(/(10\.) ?(\d{4,9}) ?\/ ?/g, "$1$2/");
  return (mended.match(/(?<![\d.])10\.\d{4,9}\/\S+/g) ?? []).flatMap((pasted) => {
    const bare = pasted.replace(/([?#&"”]|\]\().*/, "").replace(/[.,;:'’)\]}>/]+$/, "");
    const paper = bare.replace(/[./](full|abstract|e?pdf|html?|meta|xml)\b.*/, "");
    // A DOI may itself end in a bracket. bioRxiv's addresses add the version.
    return [pasted, pasted.replace(/[.,;]$/, ""), bare, paper, paper.replace(/^(10\.1101\/.*)v\d+$/, "$1")];
  });
}

/**
 * Every run of words that may be a registration number, without its punctuation.
 * @param {string[]} words
 */
function numbersIn(words) {
  const runs = words.flatMap((_, from) => words.slice(from, from + MOST_PARTS).map((_, more) => words.slice(from, from + more + 1).join("")));
  return runs.filter((run) => run.length >= SHORTEST_NUMBER && run.replace(/\D/g, "").length >= FEWEST_DIGITS);
}

/** @param {string} word */
const isInitial = (word) => /^\p{Ll}$/u.test(word);

/**
 * The terms by which a word may stand for one of an author's names, beside another. Only the first initial counts,
 * since indexes and journals differ in how many they give.
 * @param {string[]} words
 * @param {number} at
 * @param {string} typed The word with its capitals.
 */
function asNames(words, at, typed) {
  let first = at;
  while (isInitial(words[at]) && isInitial(words[first - 1] ?? "")) first--;
  const [before, after] = [words.slice(0, at).reverse(), words.slice(at + 1)].map((side) => side.find((word) => !isInitial(word)));
  /** @param {"with" | "only"} kind */
  const beside = (kind) => [before, after].flatMap((name) => (name ? [`${name}.${kind}.${words[first][0]}`] : []));
  // The paper may lack a middle initial, or have only the initial of a first name.
  if (isInitial(words[at]) && before && after) return [...beside("with"), `${after}.with.${before[0]}`];
  if (/^(\p{Lu}{1,4}|\p{Ll}{1,3})$/u.test(typed)) return beside("with");
  return /^\p{Lu}/u.test(typed) ? beside("only") : [];
}

/**
 * An entry answers a query if it has one of the identifiers, or else each word or one of that word's names.
 * Beside a DOI no word counts, so that a whole reference can be pasted.
 * @param {string} text
 * @returns {{identifiers: string[], words: {word: string, names: string[]}[]}}
 */
function readQuery(text) {
  const plain = text.replace(/\p{Cf}/gu, "").normalize("NFC");
  const dois = doisIn(plain);
  if (dois.length > 0) return { identifiers: dois.map((doi) => `=${doi}`), words: [] };
  const pieces = plain.replace(/\set\.? al\b|\sand(?=\s)/gi, " ").match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  const typed = pieces.flatMap((piece) => wordsOf(piece).map((word) => ({ word, piece })));
  const words = typed.map(({ word }) => word);
  return {
    identifiers: numbersIn(words).map((number) => `=${number}`),
    words: typed.map(({ word, piece }, at) => ({ word, names: asNames(words, at, piece) })),
  };
}

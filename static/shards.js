// Loads the indexes of the search and of the lists, a script at a time. render/view/search writes them and explains them.

/**
 * @typedef {object} Catalogue
 * @property {number} count
 * @property {Record<string, [number, number]>} kinds
 * @property {number[]} firstEntries
 * @property {string[]} firstWords
 * @property {number[]} [order]
 * @property {Record<string, number[]>} [keys]
 *
 * @typedef {Catalogue & {load: (part: string, number: number) => Promise<unknown>}} Index
 */

/** A shorter word must match whole, since it would start too many others. */
const SHORTEST_PREFIX = 3;
/** What a match adds to an entry's score. */
const SCORE = { start: 1, whole: 2, identifier: 1000 };

/** @type {Map<string, Promise<unknown>>} */
const searchShards = new Map();
/** @type {Map<string, (shard: unknown) => void>} */
const awaitedShards = new Map();

/**
 * Every script of an index is one call of this.
 * @param {string} name
 * @param {unknown} shard
 */
function receiveSearchShard(name, shard) {
  awaitedShards.get(name)?.(shard);
}

/**
 * @param {string} root
 * @param {string} name
 */
function loadShard(root, name) {
  const loading = searchShards.get(name) ?? new Promise((resolve, reject) => {
    awaitedShards.set(name, resolve);
    const script = Object.assign(create("script", ""), { src: `${root}assets/search/${name}.js` });
    script.addEventListener("error", () => {
      searchShards.delete(name);
      reject(new Error(`${script.src} could not be loaded`));
    });
    document.head.append(script);
  });
  searchShards.set(name, loading);
  return loading;
}

/**
 * @param {string} root Leads from the page to the site's root.
 * @param {string} list Empty for the site's search.
 * @returns {Promise<Index>}
 */
async function openIndex(root, list) {
  const suffix = list && `-${list}`;
  const catalogue = /** @type {Catalogue} */ (await loadShard(root, `catalogue${suffix}`));
  return { ...catalogue, load: (part, number) => loadShard(root, `${part}${suffix}-${number}`) };
}

/**
 * @param {Index} index
 * @param {number} number
 */
async function entryOf({ firstEntries, load }, number) {
  const shard = firstEntries.filter((first) => first <= number).length - 1;
  return /** @type {unknown[]} */ (await load("entries", shard))[number - firstEntries[shard]];
}

/**
 * A score for each entry, which is 0 unless it has one of the terms, or a word that starts with the prefix.
 * @param {Index} index
 * @param {string[]} terms
 * @param {string} [prefix]
 */
async function scoreTerms({ count, firstWords, load }, terms, prefix) {
  /** @param {string} term */
  const starts = (term) => prefix !== undefined && term.startsWith(prefix);
  const loading = firstWords.flatMap((first, i) => {
    const spans = terms.some((term) => first <= term && (i + 1 === firstWords.length || term < firstWords[i + 1]));
    return spans || starts(first) ? [load("words", i)] : [];
  });
  const scores = new Uint16Array(count);
  const wanted = new Set(terms);
  for (const shard of /** @type {Record<string, number[]>[]} */ (await Promise.all(loading))) {
    for (const term of Object.keys(shard).filter((term) => wanted.has(term) || starts(term))) {
      const score = wanted.has(term) ? SCORE.whole : SCORE.start;
      let number = 0;
      for (const gap of shard[term]) {
        number += gap;
        scores[number] = Math.max(scores[number], score);
      }
    }
  }
  return scores;
}

/**
 * A score for each entry, which is 0 unless it answers the query.
 * @param {Index} index
 * @param {string} query
 */
async function scoreQuery(index, query) {
  const { identifiers, words } = readQuery(query);
  const [identified, ...byWord] = await Promise.all([
    scoreTerms(index, identifiers),
    ...words.map(({ word, names }) => scoreTerms(index, [word, ...names], word.length < SHORTEST_PREFIX ? undefined : word)),
  ]);
  // Someone may have typed only the first letter or two.
  if (words.length === 1 && !byWord[0].some(Boolean)) byWord[0] = await scoreTerms(index, [words[0].word], words[0].word);
  return identified.map((found, number) => {
    if (found) return SCORE.identifier;
    return byWord.every((scores) => scores[number]) ? byWord.reduce((sum, scores) => sum + scores[number], 0) : 0;
  });
}

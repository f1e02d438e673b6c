// Prints what npm's ro-crate finds wrong with a crate. Usage: node validate-crate.cjs PACKAGE_FOLDER CRATE_FOLDER
const fs = require("node:fs");
const path = require("node:path");
const [library, folder] = process.argv.slice(2);

// The library fetches the context that it also ships, so it is answered from there.
const context = require(path.join(library, "lib/context.json"));
globalThis.fetch = async (address) => (address === context["@id"] ? Response.json(context) : Response.error());

const crate = JSON.parse(fs.readFileSync(path.join(folder, "ro-crate-metadata.json"), "utf8"));
const parts = new Set(crate["@graph"].flatMap((entity) => entity.hasPart ?? []).map((part) => decodeURIComponent(part["@id"])));
for (const name of fs.readdirSync(folder, { recursive: true })) {
  if (name !== "ro-crate-metadata.json" && fs.statSync(path.join(folder, name)).isFile() && !parts.has(name)) console.log(`${name} is no part`);
}
for (const term of new Set(crate["@graph"].flatMap(Object.keys))) {
  if (!term.startsWith("@") && !(term in context["@context"])) console.log(`the context has no ${term}`);
}
require(library).validate(JSON.stringify(crate)).then((results) => {
  for (const result of results.filter((r) => r.status === "error" || r.status === "warning")) console.log(result.message);
  console.log("validated");
});

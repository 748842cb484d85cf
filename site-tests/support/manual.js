// Reads the manual's pages, and the examples in them.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./process.js";

const FENCE = /^(`{3,})([^`\n]*)\n(.*?)^\1$/gms;

/** The files below these folders of the checkout that git does not ignore. */
export function filesIn(...folders) {
  const args = ["ls-files", "-zco", "--exclude-standard", ...folders];
  const names = execFileSync("git", args, { cwd: ROOT, encoding: "utf8" }).split("\0");
  return names.filter((name) => name && fs.existsSync(path.join(ROOT, name)));
}

export const readFile = (name) => fs.readFileSync(path.join(ROOT, name), "utf8");

/** Each page's name, its examples, and its `prose`, which is all that lies outside them. */
export const MANUAL = ["README.md", ...filesIn("docs/content")]
  .filter((name) => name.endsWith(".md"))
  .map((name) => {
    const markdown = readFile(name);
    const examples = [...markdown.matchAll(FENCE)].map(([whole, , info, text]) => ({
      whole,
      language: info.split(" ")[0],
      path: info.match(/\btitle="([^" ]+\.\w+)"/)?.[1],
      text,
    }));
    return { name, markdown, examples, prose: markdown.replace(FENCE, "") };
  });

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

const ROOT = "src/spacemaze/web/js";
const LAYERS = [
  "lib",
  "net",
  "text",
  "art",
  "ui",
  "board",
  "stage",
  "panels",
  "games",
  "analysis",
  "study",
  "live",
  "journey",
  "big_screen",
  "forms",
  "screens",
  "app.js",
  "main.js",
  "pocket",
];
const files = readdirSync(ROOT, { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".js"));
const layerOf = (file) => LAYERS.indexOf(file.split("/")[0]);

test("a module imports, even for a type, only from its own folder and those before it", () => {
  const imports = files.flatMap((file) =>
    [...readFileSync(`${ROOT}/${file}`, "utf8").matchAll(/(?:from |import\()"(\..*?)"/g)].map(([, path]) => [
      file,
      posix.join(file, "..", path),
    ]),
  );
  assert.ok(imports.length > files.length);
  assert.deepEqual(
    imports.filter(([file, other]) => layerOf(other) < 0 || layerOf(other) > layerOf(file)),
    [],
  );
});

test("a stage's fields are written only by their owners", () => {
  const write = /\b(?:stage|playback|selection|hands)(?:\.\w+)+ (?:[-+|?]*=)(?!=)|Object\.assign\(stage\b/;
  assert.deepEqual(
    files.filter((file) => write.test(readFileSync(`${ROOT}/${file}`, "utf8"))),
    [],
  );
});

// Calls a JavaScript function. The protocol is described in program/calling/function.rs.
"use strict";

const fs = require("fs");
const path = require("path");
const vm = require("vm");

class ListNode {
  /** @param {number} val @param {ListNode | null} next */
  constructor(val = 0, next = null) {
    this.val = val;
    this.next = next;
  }
}

class TreeNode {
  /** @param {number} val @param {TreeNode | null} left @param {TreeNode | null} right */
  constructor(val = 0, left = null, right = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
}

/**
 * @param {any} value
 * @param {string} shape It has a `*` for each level of lists around the nodes.
 * @returns {unknown}
 */
function built(value, shape) {
  if (shape === "value") return value;
  /** @type {any[]} */
  const items = value;
  if (shape.endsWith("*")) return items.map((item) => built(item, shape.slice(0, -1)));
  if (shape === "linked") return items.reduceRight((next, val) => new ListNode(val, next), null);
  const nodes = items.map((val) => (val === null ? null : new TreeNode(val)));
  let child = 1;
  for (const node of nodes) {
    if (node) [node.left, node.right] = [nodes[child++] ?? null, nodes[child++] ?? null];
  }
  return nodes[0] ?? null;
}

/** @param {any} value @returns {string} */
function shown(value) {
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  if (value === null || typeof value !== "object") return JSON.stringify(value) ?? "null";
  let items = [];
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    items = Array.from(/** @type {any} */ (value));
  } else if ("left" in value) {
    const nodes = [value];
    for (const node of nodes) if (node) nodes.push(node.left, node.right);
    while (!nodes[nodes.length - 1]) nodes.pop();
    items = nodes.map((node) => node?.val);
  } else if ("val" in value) {
    for (let node = value, mark = null; node; node = node.next) {
      if (node === mark) throw new Error("the linked list of the result has a cycle");
      if ((items.length & (items.length + 1)) === 0) mark = node;
      items.push(node.val);
    }
  } else {
    return JSON.stringify(value);
  }
  return `[${items.map(shown).join(",")}]`;
}

/** @returns {number} The microseconds of CPU time so far. */
function clock() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** @type {{file: string, name: string, is_leetcodes: boolean, works_in_place: boolean, shapes: string[]}} */
const call = JSON.parse(fs.readFileSync(path.join(__dirname, "caseforge_call.json"), "utf8"));
const writeResult = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);
Object.assign(globalThis, { ListNode, TreeNode });
if (call.is_leetcodes) {
  Object.assign(globalThis, require(path.join(__dirname, "caseforge_queues.cjs")));
  supply("_", "lodash", (library) => library);
  for (const name of ["Deque", "Heap", "MaxHeap", "MinHeap", "Queue", "Stack"]) {
    supply(name, "datastructures-js", (library) => library[name]);
  }
}

/**
 * Loads a library of the site when it is first used, so that its lack is told from a mistake.
 * @param {string} name
 * @param {string} library
 * @param {(library: any) => unknown} pick
 */
function supply(name, library, pick) {
  const get = () => pick(require(library));
  /** @param {unknown} value */
  const set = (value) => void Object.defineProperty(globalThis, name, { value, writable: true });
  Object.defineProperty(globalThis, name, { get, set, configurable: true });
}
const filename = path.join(__dirname, call.file);
const text = `${fs.readFileSync(filename, "utf8")}\n;return ${call.name};`;
const load = vm.compileFunction(text, ["require", "module", "exports"], { filename });
const solution = load(require, { exports: {} }, {});

let own = -clock();
const lines = fs.readFileSync(0, "utf8").split("\n");
const values = call.shapes.map((shape, at) => built(JSON.parse(lines[at]), shape));
own += clock();
let result = solution(...values);
own -= clock();
// LeetCode ignores what such a function returns. A brute force may return the result.
if (call.works_in_place && (result === undefined || call.is_leetcodes)) {
  result = values.find((it) => typeof it === "object");
}
writeResult(`${shown(result)}\n`);
process.stderr.write(`caseforge-driver ${own + clock()}\n`);

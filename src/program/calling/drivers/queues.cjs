// The queues that LeetCode supplies, with the methods of version 6 of its priority queues.
"use strict";

/** @template T */
class PriorityQueue {
  /** @param {(one: T, other: T) => number} compare It is positive if `other` leaves first. @param {T[]} values */
  constructor(compare, values = []) {
    if (typeof compare !== "function") throw new Error("PriorityQueue takes a function that compares");
    this.compare = compare;
    /** @type {T[]} A binary heap. */
    this.heap = [];
    values.forEach((value) => this.enqueue(value));
  }

  /** @param {any[]} values @param {any} order */
  static fromArray(values, order) {
    return new this(order, values);
  }

  /** @param {T} value */
  enqueue(value) {
    const heap = this.heap;
    let at = heap.length;
    for (; at > 0 && this.compare(heap[(at - 1) >> 1], value) > 0; at = (at - 1) >> 1) {
      heap[at] = heap[(at - 1) >> 1];
    }
    heap[at] = value;
    return this;
  }

  dequeue() {
    const [heap, first] = [this.heap, this.front()];
    const last = /** @type {T} */ (heap.pop());
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && this.compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this.compare(last, heap[child]) > 0)) break;
      heap[at] = heap[child];
    }
    if (heap.length > 0) heap[at] = last;
    return first;
  }

  /** @param {T} value */
  push(value) {
    return this.enqueue(value);
  }

  pop() {
    return this.dequeue();
  }

  front() {
    return this.heap[0] ?? null;
  }

  back() {
    return this.isEmpty() ? null : this.heap.reduce((a, b) => (this.compare(b, a) > 0 ? b : a));
  }

  /** @param {(value: T) => boolean} isWanted */
  contains(isWanted) {
    return this.heap.some(isWanted);
  }

  /** @param {(value: T) => boolean} isUnwanted */
  remove(isUnwanted) {
    const all = this.toArray();
    this.heap = all.filter((value) => !isUnwanted(value));
    return all.filter(isUnwanted);
  }

  size() {
    return this.heap.length;
  }

  isEmpty() {
    return this.heap.length === 0;
  }

  clear() {
    this.heap = [];
  }

  toArray() {
    return new PriorityQueue(this.compare, this.heap).drain();
  }

  drain() {
    return Array.from({ length: this.size() }, () => /** @type {T} */ (this.dequeue()));
  }

  *[Symbol.iterator]() {
    while (!this.isEmpty()) yield this.dequeue();
  }
}

/**
 * @param {number} sign 1 if the least leaves first.
 * @param {any} order A function that gives a value's priority, or nothing.
 * @returns {(one: any, other: any) => number}
 */
function byPriority(sign, order) {
  const priority = order ?? ((/** @type {any} */ value) => value);
  if (typeof priority !== "function") throw new Error("the queue takes a function that gives a priority");
  return (one, other) => {
    const [a, b] = [priority(one), priority(other)];
    return a < b ? -sign : a > b ? sign : 0;
  };
}

/** @extends {PriorityQueue<any>} */
class MinPriorityQueue extends PriorityQueue {
  /** @param {any} [order] @param {any[]} [values] */
  constructor(order, values) {
    super(byPriority(1, order), values);
  }
}

/** @extends {PriorityQueue<any>} */
class MaxPriorityQueue extends PriorityQueue {
  /** @param {any} [order] @param {any[]} [values] */
  constructor(order, values) {
    super(byPriority(-1, order), values);
  }
}

module.exports = { PriorityQueue, MinPriorityQueue, MaxPriorityQueue };

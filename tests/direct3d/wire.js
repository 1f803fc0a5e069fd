// Calls functions in host.c, over the two pipes that this process was started with.
//
// Everything is a 64-bit word, or bytes. A request is the kind of reply, the number of arguments, the
// function's name as an argument, and the arguments. An argument is how it is passed, and then its value, or
// a length and that many bytes. A reply is the result, or a string's length and bytes, and then the bytes of
// each argument that the function may have filled.
import { readSync, writeSync } from 'node:fs';

const [REQUESTS, REPLIES] = [4, 5];
const PASSING = { word: 0, bytes: 1, bytesToFill: 2, listOfOneString: 3 };
const REPLY = { nothing: 0, result: 1, string: 2 };

const bytesOf = (view) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);
const words = (...values) => bytesOf(BigInt64Array.from(values, (value) => BigInt(Math.trunc(value))));

/** An array for the function to write to. What it leaves alone keeps its value. */
export const toFill = (view) => ({ passing: PASSING.bytesToFill, bytes: bytesOf(view) });

/** A `const char**`. */
export const listOf = (text) => ({ passing: PASSING.listOfOneString, bytes: Buffer.from(text) });

function encode(argument) {
  if (argument?.passing) return [words(argument.passing, argument.bytes.length), argument.bytes];
  const hasBytes = typeof argument === 'string' || ArrayBuffer.isView(argument);
  if (!hasBytes) return [words(PASSING.word, Number(argument ?? 0))];
  // A copy, since the caller may change its array before the request is sent.
  const bytes = Buffer.from(typeof argument === 'string' ? argument : bytesOf(argument));
  return [words(PASSING.bytes, bytes.length), bytes];
}

/** A page ends with its host. An exception might be caught, and taken for one that a case expects. */
function endPage() {
  process.exit(1);
}

function transfer(move, pipe, bytes) {
  try {
    for (let done = 0; done < bytes.length;)
      done += move(pipe, bytes, done, bytes.length - done) || endPage();
  } catch (error) {
    if (error.code === 'EPIPE') endPage();
    throw error;
  }
  return bytes;
}

const receive = (bytes) => transfer(readSync, REPLIES, bytes);

/** Requests that need no reply wait here for one that does. */
const unsent = [];

function enqueue(reply, name, args) {
  unsent.push(words(reply, args.length), ...[name, ...args].flatMap(encode));
}

function exchange(reply, name, args) {
  enqueue(reply, name, args);
  transfer(writeSync, REQUESTS, Buffer.concat(unsent.splice(0)));
  const word = receive(Buffer.alloc(8));
  const result = reply === REPLY.string ? receive(Buffer.alloc(word.readUInt32LE())) : word;
  for (const argument of args) if (argument?.passing === PASSING.bytesToFill) receive(argument.bytes);
  return result;
}

// One way to call for each type of result. An argument is a number, a boolean, null, a string, a typed array,
// or what `toFill` or `listOf` gave.
export const post = (name, ...args) => enqueue(REPLY.nothing, name, args);
export const callForInt = (name, ...args) => exchange(REPLY.result, name, args).readInt32LE();
export const callForPointer = (name, ...args) => Number(exchange(REPLY.result, name, args).readBigInt64LE());
export const callForString = (name, ...args) => exchange(REPLY.string, name, args).toString();

/** For a function whose last parameter points to the one integer that it gives. */
export function callForOutput(name, ...args) {
  const output = new Int32Array(1);
  callForInt(name, ...args, toFill(output));
  return output[0];
}

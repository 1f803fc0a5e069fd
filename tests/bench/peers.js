// The libraries that Lockstep is compared with, as one script. It is built with the demos.
import * as jax from '@jax-js/jax';
import '@tensorflow/tfjs-backend-webgl';
import '@tensorflow/tfjs-backend-webgpu';
import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import simd from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm';
import * as tf from '@tensorflow/tfjs-core';
import GPUjs from 'gpu.js/dist/gpu-browser.js';

// Lockstep needs SIMD too, and runs on one thread here, so this one build is the fair one.
const builds = ['tfjs-backend-wasm', 'tfjs-backend-wasm-simd', 'tfjs-backend-wasm-threaded-simd'];
setWasmPaths(Object.fromEntries(builds.map((name) => [`${name}.wasm`, simd])));

if (globalThis.GPU === GPUjs) throw new Error('Load Lockstep first, or GPU.js takes the name GPU.');

globalThis.peers = { tf, jax, GPUjs };

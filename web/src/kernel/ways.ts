// The ways to run the engine's kernel, as functions that a call need not make afresh.

import type { Call, EngineKernel } from '../engine';

export const run = (kernel: EngineKernel, call: Call) => kernel.run(call);
export const runQueued = (kernel: EngineKernel, call: Call) => kernel.runQueued(call);
export const runResident = (kernel: EngineKernel, call: Call) => kernel.runResident(call);

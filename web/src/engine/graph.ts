import type { Values } from '../data/results';
import { Handle } from './connection';
import type { Device } from './device';
import type { EngineKernel } from './kernel';
import { host } from './host';
import { enter } from './native';
import { classify, enterWith, GraphValue } from './operands';
import { whenFinished } from './outcome';
import { takeValues } from './records';
import type { Call } from './types';

/** Kernel calls that are recorded once and submitted many times: `Graph` in native/graph/graph.h. */
export class Graph {
  readonly #handle = new Handle(
    this,
    null,
    'graph',
    enter((module) => module._lockstep_new_graph()),
  );

  readonly #warned = new Set<string>();
  /** For each download. */
  readonly #areFlat: boolean[] = [];

  /** A value that each submission supplies. */
  addInput(): GraphValue {
    return new GraphValue(enter((module) => module._lockstep_add_input(this.#id)));
  }

  /**
   * Gives the result. The graph keeps the kernel, and the operands, each of which must be a scalar, a storage of
   * the kernel's instance or a value of this graph.
   */
  addCall(kernel: EngineKernel, call: Call): GraphValue {
    const graph = this.recordOn(kernel.device);
    return new GraphValue(
      kernel.send(call, (module, id) => module._lockstep_add_call(graph, id)),
      call.isFlat,
    );
  }

  /** Gives what an operation on device arrays takes, in place of `AT_ONCE`, to add its nodes here. */
  recordOn(device: Device): number {
    this.#handle.dependOn(device.connection);
    return this.#id;
  }

  addDownload(value: GraphValue): void {
    enter((module) => module._lockstep_add_download(this.#id, value.id));
    this.#areFlat.push(value.isFlat);
  }

  /** Reads `inputs` and queues every call before it returns. Gives each download. */
  submit(inputs: unknown[], threads: number): Promise<Values[]> {
    const outcome = enterWith(inputs.map(classify), (module) =>
      module._lockstep_submit_graph(this.#id, threads),
    );
    host.giveWarnings(this.#warned);
    return whenFinished(this.#handle.connections, outcome, (index) =>
      takeValues(index, this.#areFlat[index]),
    );
  }

  /** Submissions that are under way still finish. */
  destroy(): void {
    this.#handle.close();
  }

  get #id(): number {
    if (this.#handle.isLive) return this.#handle.id;
    throw new Error('This pipeline has been destroyed');
  }
}

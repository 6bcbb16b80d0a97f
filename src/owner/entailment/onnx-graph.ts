/** Writes an ONNX model. The numbers of the fields and types are those of onnx.proto. */
import protobuf from 'protobufjs/minimal.js';

const IR_VERSION = 9;
/** The first opset that has `Gelu`. */
const OPSET = 20;
const DATA_TYPES = { float32: 1, int64: 7 };
const ATTRIBUTE_TYPES = { float: 1, int: 2, ints: 7 };

type Value = string | Uint8Array | number | { float: number };
type Attribute = number | number[] | { float: number };

/** A protobuf message, from its fields' numbers and values. */
function message(...fields: [number, Value][]): Uint8Array {
  const writer = protobuf.Writer.create();
  for (const [field, value] of fields) {
    const key = (wireType: number): protobuf.Writer => writer.uint32((field << 3) | wireType);
    if (typeof value === 'number') key(0).int64(value);
    else if (typeof value === 'string') key(2).string(value);
    else if ('float' in value) key(5).float(value.float);
    else key(2).bytes(value);
  }
  return writer.finish();
}

const repeated = (field: number, values: Value[]): [number, Value][] => values.map((value) => [field, value]);

function attribute([name, value]: [string, Attribute]): Uint8Array {
  if (Array.isArray(value)) return message([1, name], ...repeated(8, value), [20, ATTRIBUTE_TYPES.ints]);
  return typeof value === 'number'
    ? message([1, name], [3, value], [20, ATTRIBUTE_TYPES.int])
    : message([1, name], [2, value], [20, ATTRIBUTE_TYPES.float]);
}

function valueInfo(name: string, type: keyof typeof DATA_TYPES): Uint8Array {
  return message([1, name], [2, message([1, message([1, DATA_TYPES[type]])])]);
}

/** Each method returns the name of the value that it adds. */
export class Graph {
  private readonly fields: [number, Value][] = [[2, 'graph']];

  input(name: string, type: keyof typeof DATA_TYPES): string {
    this.fields.push([11, valueInfo(name, type)]);
    return name;
  }

  constant(data: Float32Array | BigInt64Array, shape: number[] = [data.length]): string {
    const name = `v${this.fields.length}`;
    const type = DATA_TYPES[data instanceof Float32Array ? 'float32' : 'int64'];
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    this.fields.push([5, message(...repeated(1, shape), [2, type], [8, name], [9, bytes])]);
    return name;
  }

  node(operator: string, inputs: string[], attributes: Record<string, Attribute> = {}): string {
    const name = `v${this.fields.length}`;
    const written = repeated(5, Object.entries(attributes).map(attribute));
    this.fields.push([1, message(...repeated(1, inputs), [2, name], [4, operator], ...written)]);
    return name;
  }

  /** Serialises the graph as an ONNX model with `output` as its only output. */
  model(output: string): Uint8Array {
    const graph = message(...this.fields, [12, valueInfo(output, 'float32')]);
    return message([1, IR_VERSION], [7, graph], [8, message([2, OPSET])]);
  }
}

import { findSecret, redact } from '../../core/language/text/redact.ts';
import { parseJson } from './task.ts';

function redactValue(_: string, value: unknown): unknown {
  if (typeof value === 'string') return redact(value);
  if (Number.isInteger(value)) return redact(String(value)) === String(value) ? value : redact(String(value));
  if (!value || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [redact(key), inner]));
}

/**
 * Redacts a message for storage, keeping JSON valid. Returns `undefined` if it holds a key or a password, since the end
 * of a secret cannot be found reliably.
 */
export function redactMessage(content: string): string | undefined {
  if (findSecret(content)) return undefined;
  const json = parseJson(content);
  return typeof json === 'object' ? JSON.stringify(json, redactValue) : redact(content);
}

import { expect, it } from 'vitest';
import { chat, type ChatServer } from './chat.ts';
import { ReplyReader } from './reply.ts';

const COMMON = 'max_tokens temperature response_format logprobs';
const OPENAI = 'https://api.openai.com/v1';

it.each<[Partial<ChatServer>, string]>([
  [{ url: 'http://127.0.0.1:11434/v1' }, `${COMMON} reasoning_effort chat_template_kwargs`],
  [{ url: 'https://models.test/v1' }, COMMON],
  [{ url: OPENAI, model: 'gpt-4.1-mini' }, 'max_completion_tokens temperature response_format logprobs'],
  [{ url: OPENAI, model: 'gpt-5-mini' }, 'max_completion_tokens response_format'],
  [{ url: 'https://api.groq.com/openai/v1' }, 'max_tokens temperature'],
  [{ type: 'openrouter' }, `${COMMON} reasoning`],
  [{ type: 'workers-ai' }, 'max_tokens temperature chat_template_kwargs'],
])('sends %j its documented fields', async (server, fields) => {
  let sent: string[] = [];
  await chat(
    { type: 'openai', stream: false, reasoningTokens: 0, ...server },
    { messages: [], maxTokens: 9, temperature: 0, format: {}, scored: true },
    async ({ body }) => {
      sent = Object.keys(body);
      return new ReplyReader();
    },
  );
  expect(sent.sort()).toEqual(`model messages stream ${fields}`.split(' ').sort());
});

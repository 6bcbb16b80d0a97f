import { createElement, StrictMode, useState, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import 'scout-assistant';
import type { ScoutEventMap } from 'scout-assistant';

function Shop(): ReactNode {
  const [mounts, setMounts] = useState(0);
  const [last, setLast] = useState('');
  return createElement(
    'main',
    null,
    createElement('button', { onClick: () => setMounts(mounts + 1) }, 'Mount again'),
    createElement('output', null, last),
    createElement('scout-assistant', {
      key: mounts,
      inline: true,
      knowledge: '/help/scout/',
      endpoint: new URLSearchParams(location.search).get('endpoint'),
      strings: { stop: 'Halt' },
      'onscout-answer': ({ detail }: ScoutEventMap['scout-answer']) => setLast(detail.answer.text),
    }),
  );
}

createRoot(document.getElementById('root')!).render(createElement(StrictMode, null, createElement(Shop)));

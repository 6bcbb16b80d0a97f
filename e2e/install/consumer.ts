// An owner's program. The install test compiles and runs it beside the installed package.
import { ScoutAssistant, type Answer } from 'scout-assistant';
import { compile, openKnowledge, Scout } from 'scout-assistant/engine';
import scoutPlugin from 'scout-assistant/vite';

const bundle = await compile({ path: 'scout.yaml', text: 'format: 1\nname: Shop\nlanguage: en' }, [
  {
    path: 'facts.yaml',
    text: 'passages: [{ id: delivery, title: When do you deliver?, text: We deliver on Fridays. }]',
  },
]);
const scout = new Scout(await openKnowledge(bundle));
const answer: Answer = (await scout.ask('When do you deliver?')).answer;

// @ts-expect-error -- Were the types missing, anything would be allowed.
void (answer.stance satisfies number);

console.log(JSON.stringify({ element: typeof ScoutAssistant, plugin: scoutPlugin().name, answer: answer.text }));

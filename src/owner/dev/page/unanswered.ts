import type { Report } from '../../../browser/ui/events.ts';
import { button, element } from './controls.ts';
import { DEV_PATHS, type QuestionGroup } from './protocol.ts';

const STORAGE_KEY = 'scout-reports-1';
const MAX_REPORTS = 50;

/** The questions that went unanswered or were voted down, by topic: visitors', and those of this page. */
export function unansweredList(ask: (question: string) => void): HTMLElement {
  const summary = element('summary', '', 'Unanswered questions');
  const list = element('div', 'traces');
  let reports = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]') as Report[];
  const groupView = ({ name, count, questions }: QuestionGroup): HTMLElement =>
    element(
      'section',
      '',
      element('h2', '', `${count} × ${name}`),
      element(
        'ul',
        'candidates',
        ...questions.map((each) =>
          element(
            'li',
            '',
            button(each, () => ask(each)),
          ),
        ),
      ),
    );
  const draw = async (): Promise<void> => {
    const response = await fetch(DEV_PATHS.unanswered, { method: 'POST', body: JSON.stringify(reports) });
    if (!response.ok) return list.replaceChildren(element('p', 'reason', await response.text()));
    const groups = (await response.json()) as QuestionGroup[];
    const hint =
      groups.length > 0
        ? 'Press a question to ask it, and then choose its answer in the trace.'
        : 'None. To see your visitors’ too, start "scout dev" with --ledger or --log.';
    summary.textContent = `Unanswered questions (${groups.flatMap(({ questions }) => questions).length})`;
    list.replaceChildren(element('p', 'facts', hint), ...groups.map(groupView));
  };
  // The page says elsewhere that its server has gone.
  const redraw = (): void => void draw().catch(() => undefined);
  for (const type of ['scout-unanswered', 'scout-feedback', 'scout-withdrawal'] as const)
    document.addEventListener(type, ({ detail }) => {
      const isListed = (each: Report): boolean => each.type === 'unanswered' && each.question === detail.question;
      if (detail.type !== 'unanswered' || !reports.some(isListed)) reports = [...reports, detail].slice(-MAX_REPORTS);
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify(reports));
      redraw();
    });
  redraw();
  return element('details', '', summary, list);
}

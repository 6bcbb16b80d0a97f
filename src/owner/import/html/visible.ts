import type { Root } from 'hast';
import type { LeaveOut } from '../document/omissions.ts';
import { removeBoilerplate } from './boilerplate.ts';
import { removeComments } from './comments.ts';
import { readIcons } from './icons.ts';
import { openPanels } from './panels.ts';
import { rewriteSuperscripts } from './superscripts.ts';
import { applyStyles } from './styles.ts';

/** Rewrites a tree so that its text is what a visitor sees, or can see with a click. */
export function keepVisible(
  root: Root,
  leaveOut: LeaveOut,
  { language, stylesheets }: { language?: string; stylesheets?: Record<string, string> } = {},
): void {
  applyStyles(root, stylesheets);
  removeComments(root, leaveOut);
  openPanels(root);
  readIcons(root);
  removeBoilerplate(root, leaveOut);
  rewriteSuperscripts(root, language);
}

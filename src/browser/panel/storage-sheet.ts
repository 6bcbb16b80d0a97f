import { html, nothing, type TemplateResult } from 'lit';
import { RUNTIME_CODE_NAME, type StoredModel } from '../downloads/download-state.ts';
import { eraseConversation, type ConversationSummary } from '../storage/conversations.ts';
import { fill } from '../ui/strings.ts';
import { modelCard } from './model-card.ts';
import { formatSize, hostOf, singleClick, type View } from './view.ts';

export interface Sheet {
  /** Absent until they have been listed. */
  models?: StoredModel[];
  conversations?: ConversationSummary[];
  /** The model that was loading when they were listed. Once it has finished, the list is stale. */
  listedDuring?: string;
  /** Reloads the lists, and moves the focus off the row that is about to be removed. */
  refresh(): void;
  reset(): void;
}

function row(name: string, detail: string, action: string, act: () => void): TemplateResult {
  return html`<li class="spread">
    <div>
      <strong>${name}</strong>
      <p>${detail}</p>
    </div>
    <button class="plain" aria-label="${action}: ${name}" @click=${singleClick(act)}>${action}</button>
  </li>`;
}

/** The "Models and storage" view: stored models, conversations and consents, each with a button to remove it. */
export function storageSheet(view: View, sheet: Sheet): TemplateResult {
  const { words, session } = view;
  const { models, turns } = session;
  const refresh = (): void => sheet.refresh();
  const modelRow = (model: StoredModel): TemplateResult => {
    const { encoder, reranker } = session.settings?.models ?? {};
    const { name, bytes } = model;
    const isCode = name === RUNTIME_CODE_NAME;
    const purpose = [encoder, reranker].includes(name) ? words.forSearch : !isCode && words.forWording;
    const details = [purpose, formatSize(view, bytes), models?.active?.model === name && words.inUse];
    const erase = (): void => void session.supervisor?.eraseModel(name).then(refresh, refresh);
    return row(isCode ? words.runtimeCode : name, details.filter(Boolean).join(' · '), words.delete, erase);
  };
  const conversationRow = ({ key, turns: count }: ConversationSummary): TemplateResult => {
    // A key is the folder, the package's name and its language.
    const name = fill(words.olderConversation, { name: key.split(' ').slice(1, -1).join(' ') });
    return row(name, fill(words.messages, { count }), words.delete, () => void eraseConversation(key).then(refresh));
  };
  const host = hostOf(session.place.endpoint);
  const turnOff = (): void => {
    session.supervisor?.models.withdraw('hosted');
    sheet.refresh();
  };
  const reset = (): void => {
    sheet.reset();
    sheet.refresh();
  };
  return html`<div class="sheet" role="group" tabindex="0" aria-label=${words.storage}>
    <h3>${words.storage}</h3>
    <p>${words.storageDetail}</p>
    <ul>
      ${turns.length ? row(words.conversation, fill(words.messages, { count: turns.length }), words.delete, reset) : nothing}
      ${sheet.conversations?.filter(({ key }) => key !== session.store?.key).map(conversationRow)}
      ${sheet.models?.map(modelRow)}
      ${sheet.models?.length === 0 ? html`<li><p>${words.storageEmpty}</p></li>` : nothing}
      ${models?.agreed.includes('hosted') ? row(host, fill(words.leaves, { host }), words.turnOff, turnOff) : nothing}
    </ul>
    ${modelCard(view)}
  </div>`;
}

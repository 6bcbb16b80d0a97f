export const TOOL_NAMES = ['search', 'get', 'compare', 'list', 'match', 'evidence', 'brief', 'profile'] as const;
export type ToolName = (typeof TOOL_NAMES)[number];

export interface ModelChoices {
  /** Names from the model catalogue, or `none`. The defaults are the catalogue's. */
  webgpu?: string;
  cpu?: string;
  /** The model to ask for at the element's `endpoint`. */
  hosted?: string;
  /** A hub repository with an ONNX sentence encoder. Absent if the package has none. */
  encoder?: string;
}

/** `scout.yaml` with its defaults filled in, less what only the build needs. */
export interface Settings {
  name: string;
  language: string;
  persona: { voice: 'we' | 'i' | 'third'; greeting?: string; subject?: string };
  contact?: { text: string; url?: string };
  suggestions: string[];
  private: string[];
  never: string[];
  /** Strongest first. */
  strengths: string[];
  tools: ToolName[];
  models: ModelChoices;
  /** Seconds from a question's arrival to its answer. */
  deadline: number;
}

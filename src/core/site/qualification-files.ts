export const PAGE_FILE = 'scout-qualify.html';
export const SCRIPT_FILE = 'scout-qualify.js';
export const CASES_FILE = 'scout-qualify.json';

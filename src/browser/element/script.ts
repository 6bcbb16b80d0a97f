import { home } from '../platform/home.ts';
import './index.ts';

// Elements first update in a microtask, which runs after this.
home.folder ??= new URL(/* @vite-ignore */ '.', import.meta.url).href;

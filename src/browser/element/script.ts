import { home } from '../platform/home.ts';
import './index.ts';

// This is early enough: Lit first updates an element in a microtask, after this module has run.
home.folder ??= new URL(/* @vite-ignore */ '.', import.meta.url).href;

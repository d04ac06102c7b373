// The page and the package in WebKit, the engine of Safari. One file, so that they share a browser.
import { after, describe } from 'node:test';
import { launchWebKit } from './driver.js';
import { essayTests } from './essay.js';
import { packageTests } from './package.js';
import { standardTests } from './standard.js';

const page = await launchWebKit();
after(() => page.close());

describe('the page', () => essayTests(page));
describe('the package', () => packageTests(page));
describe('the entries standard and json', () => standardTests(page));

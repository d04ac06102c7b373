// The questions and their answers are plain HTML. This gives the verdicts, and remembers them.
import { revealWhole } from '../shared/reveal.js';
import { recall, remember } from '../shared/session.js';
import './questions.css';

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** The place of the chosen answer, by the question's name. @type {Record<string, number>} */
const chosen = recall('answers') ?? {};

/** @param {HTMLFieldSetElement} question */
function setUp(question) {
  const answers = [...question.querySelectorAll('button')];
  const verdict = /** @type {HTMLOutputElement} */ (question.querySelector('output'));

  function show() {
    const choice = answers[chosen[question.name]];
    for (const answer of answers) answer.setAttribute('aria-pressed', String(answer === choice));
    if (choice) verdict.value = choice.hasAttribute('data-right') ? 'Right.' : 'Not so.';
  }

  for (const [place, answer] of answers.entries()) {
    answer.addEventListener('click', () => {
      chosen[question.name] = place;
      remember('answers', chosen);
      show();
      revealWhole(question);
    });
    answer.addEventListener('keydown', (event) => {
      const step = ARROWS[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      answers.at((place + step) % answers.length)?.focus();
    });
  }
  show();
}

for (const question of document.querySelectorAll('#questions .question')) {
  setUp(/** @type {HTMLFieldSetElement} */ (question));
}

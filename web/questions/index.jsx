// The questions and their answers are plain HTML. This only gives the verdict.
import './questions.css';

for (const question of document.querySelectorAll('#questions .question')) {
  question.addEventListener('change', ({ target }) => {
    const right = /** @type {Element} */ (target).hasAttribute('data-right');
    const verdict = /** @type {HTMLOutputElement} */ (question.querySelector('output'));
    verdict.value = right ? 'Right.' : 'Not so.';
  });
}

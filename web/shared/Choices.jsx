import { Button } from './Experiment.jsx';

/**
 * A row of presets, one of which is chosen.
 * @template {{ name: string }} Choice
 * @param {object} props
 * @param {string} props.label
 * @param {Choice[]} props.choices
 * @param {Choice} props.chosen
 * @param {(choice: Choice) => void} props.onChoose
 */
export function Choices({ label, choices, chosen, onChoose }) {
  return (
    <fieldset className="choices" aria-label={label}>
      {choices.map((choice) => (
        <Button key={choice.name} aria-pressed={choice === chosen} onClick={() => onChoose(choice)}>
          {choice.name}
        </Button>
      ))}
    </fieldset>
  );
}

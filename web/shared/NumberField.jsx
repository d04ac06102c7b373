import { useId, useState } from 'react';

/**
 * A field for a whole number within limits. Anything else gets a message, and never reaches
 * `onChange`.
 * @param {object} props
 * @param {string} props.label With the unit, if there is one.
 * @param {number} props.defaultValue
 * @param {number} props.min
 * @param {number} props.max
 * @param {(value: number) => void} props.onChange
 */
export function NumberField({ label, onChange, ...limits }) {
  const id = useId();
  const [valid, setValid] = useState(true);

  /** @param {import('react').FormEvent<HTMLInputElement>} event */
  function check({ currentTarget: input }) {
    setValid(input.validity.valid);
    if (input.validity.valid) onChange(input.valueAsNumber);
  }

  return (
    <>
      <div className="field number-field">
        <label htmlFor={id}>{label}</label>
        <input
          id={id}
          type="number"
          required
          aria-invalid={!valid}
          aria-describedby={valid ? undefined : `${id}-limits`}
          onInput={check}
          {...limits}
        />
      </div>
      {!valid && (
        <small id={`${id}-limits`} className="limits" role="alert">
          {label}: use a whole number from {limits.min} to {limits.max}.
        </small>
      )}
    </>
  );
}

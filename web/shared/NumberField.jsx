import { useId, useState } from 'react';

/**
 * A field for a whole number within limits. Anything else gets a message, and never reaches
 * `onChange`. It is a text field, because a number field drops what it dislikes: "0,5" becomes 5.
 * @param {object} props
 * @param {string} props.label With the unit, if there is one.
 * @param {number} props.defaultValue
 * @param {number} props.min
 * @param {number} props.max
 * @param {(value: number) => void} props.onChange
 */
export function NumberField({ label, defaultValue, min, max, onChange }) {
  const id = useId();
  const [valid, setValid] = useState(true);
  const limits = `${label}: use a whole number from ${min} to ${max}.`;

  /** @param {import('react').FormEvent<HTMLInputElement>} event */
  function check({ currentTarget: input }) {
    const text = input.value.normalize('NFKC').trim();
    const value = Number(text);
    const fits = /^\+?\d+(e\d+)?$/i.test(text) && value >= min && value <= max;
    input.setCustomValidity(fits ? '' : limits);
    setValid(fits);
    if (fits) onChange(value);
  }

  return (
    <>
      <div className="field number-field">
        <label htmlFor={id}>{label}</label>
        <input
          id={id}
          type="text"
          inputMode="numeric"
          autoComplete="off"
          defaultValue={defaultValue}
          aria-invalid={!valid}
          aria-describedby={valid ? undefined : `${id}-limits`}
          onInput={check}
        />
      </div>
      {!valid && (
        <small id={`${id}-limits`} className="limits" role="alert">
          {limits}
        </small>
      )}
    </>
  );
}

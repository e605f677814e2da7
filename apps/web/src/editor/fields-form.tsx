import { type EditableField, type EditorFields, type FieldValue, visible } from '@skillscope/core/presentation';
import { type ReactElement, useEffect, useRef } from 'react';

interface Props {
  fields: EditorFields;
  onChange(field: EditableField, value: FieldValue): void;
  error: string | undefined;
}

export function FieldsForm({ fields, onChange, error }: Props): ReactElement {
  const toggle = (label: string, isOn: boolean, change: (isOn: boolean) => void): ReactElement => (
    <label className="flex cursor-pointer items-center gap-2">
      <input
        type="checkbox"
        checked={isOn}
        onChange={({ target }) => change(target.checked)}
        className="size-4 accent-accent"
      />{' '}
      {label}
    </label>
  );
  return (
    <div className="space-y-3">
      <h2 className="font-semibold text-base">Fields and their effect</h2>
      <TextField label="Description" value={fields.description} onChange={(value) => onChange('description', value)} />
      <TextField
        label="When to use it"
        value={fields.whenToUse}
        onChange={(value) => onChange('when_to_use', value || null)}
      />
      {toggle('Claude may call it', fields.isOpenToModel, (isOn) =>
        onChange('disable-model-invocation', isOn ? null : true),
      )}
      {toggle('You can type it', fields.isOpenToUser, (isOn) => onChange('user-invocable', isOn ? null : false))}
      {error && (
        <p role="alert" className="rounded-lg bg-bad-wash px-3 py-2 text-bad">
          {visible(error)}
        </p>
      )}
    </div>
  );
}

/** While it has the focus it owns its text, since the value that comes back lags behind the keys. */
function TextField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}): ReactElement {
  const area = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (area.current && document.activeElement !== area.current) area.current.value = value;
  }, [value]);
  return (
    <label className="block space-y-1.5">
      <span className="block font-semibold text-soft text-xs">{label}</span>
      <textarea
        ref={area}
        onChange={({ target }) => onChange(target.value)}
        className="field field-sizing-content block h-auto max-h-48 min-h-14 py-1.5"
      />
    </label>
  );
}

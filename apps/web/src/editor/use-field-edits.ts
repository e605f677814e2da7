import type { EditableField, FieldValue } from '@skillscope/core/presentation';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { write } from '../api/client.ts';

interface FieldEdits {
  set(field: EditableField, value: FieldValue): void;
  isPending: boolean;
  error: string | undefined;
}

/** The server rewrites a field's lines, since how front matter is read is a rule. Edits are applied in order. */
export function useFieldEdits(text: string, setText: (text: string) => void): FieldEdits {
  const latest = useRef(text);
  useEffect(() => {
    latest.current = text;
  }, [text]);

  const { mutate, isPending, error } = useMutation({
    scope: { id: 'fields' },
    async mutationFn({ field, value }: { field: EditableField; value: FieldValue }) {
      let before: string;
      let edited: string;
      // Text that was typed while the answer was on its way must not be overwritten by it.
      do {
        before = latest.current;
        edited = (await write('set-field', {}, { text: before, field, value })).text;
      } while (before !== latest.current);
      latest.current = edited;
      setText(edited);
    },
  });
  return { set: (field, value) => mutate({ field, value }), isPending, error: error?.message };
}

import { X } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

export function CloseButton({
  label,
  className = '',
  onClick,
}: {
  label: string;
  className?: string;
  onClick(): void;
}): ReactElement {
  return (
    <button
      type="button"
      aria-label={label}
      className={`shrink-0 rounded p-1.5 text-soft hover:text-ink ${className}`}
      onClick={onClick}
    >
      <X size={16} />
    </button>
  );
}

export function ToggleButton({
  isOn = false,
  ...props
}: ComponentProps<'button'> & { isOn: boolean | undefined }): ReactElement {
  return <button type="button" className="button" aria-pressed={isOn} {...props} />;
}

function takeFocus(button: HTMLButtonElement | null): void {
  // A space that is typed into a field must not press the button.
  if (!document.activeElement?.matches('input, [role=menu], [role=menu] *')) button?.focus({ preventScroll: true });
}

/** The button that Enter presses in a dialog that has no field. A key that is still held from the step before does not. */
export function DefaultButton(props: ComponentProps<'button'>): ReactElement {
  return (
    <button
      ref={takeFocus}
      type="button"
      className="button primary"
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
      {...props}
    />
  );
}

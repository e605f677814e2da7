import { Menu } from '@base-ui/react/menu';
import { Check, ChevronDown } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

export interface Choice<Value> {
  value: Value;
  label: ReactNode;
  hint?: ReactNode;
}

const ITEM =
  'grid cursor-pointer grid-cols-[16px_1fr_auto] items-center gap-2 rounded-md px-2 py-1.5 outline-none data-highlighted:bg-selected';

function Frame({ button, children }: { button: ReactNode; children: ReactNode }): ReactElement {
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button">
        {button}
        <ChevronDown size={13} className="shrink-0 text-soft" aria-hidden />
      </Menu.Trigger>
      <Menu.Portal container={document.getElementById('popups')}>
        <Menu.Positioner sideOffset={4} align="end" className="z-30">
          <Menu.Popup className="popup max-h-(--available-height) min-w-48 max-w-xl overflow-auto p-1">
            {children}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}

function ItemText({ label, hint }: Choice<unknown>): ReactElement {
  return (
    <>
      <span className="col-start-2">{label}</span>
      <span className="pl-4 text-soft text-xs tabular-nums">{hint}</span>
    </>
  );
}

interface MenuProps<Value, Chosen> {
  button: ReactNode;
  choices: Choice<Value>[];
  chosen: Chosen;
  onChange(chosen: Chosen): void;
}

export function PickOne<Value extends string>({
  button,
  choices,
  chosen,
  onChange,
}: MenuProps<Value, Value>): ReactElement {
  return (
    <Frame button={button}>
      <Menu.RadioGroup value={chosen} onValueChange={onChange}>
        {choices.map((choice) => (
          <Menu.RadioItem key={choice.value} value={choice.value} closeOnClick className={ITEM}>
            <Menu.RadioItemIndicator render={<Check size={14} />} />
            <ItemText {...choice} />
          </Menu.RadioItem>
        ))}
      </Menu.RadioGroup>
    </Frame>
  );
}

export function PickMany<Value extends string>({
  button,
  choices,
  chosen,
  onChange,
}: MenuProps<Value, Value[]>): ReactElement {
  return (
    <Frame
      button={
        <>
          {button}
          {chosen.length > 0 && (
            <span className="rounded bg-accent px-1.5 text-on-accent text-xs">{chosen.length}</span>
          )}
        </>
      }
    >
      {choices.map((choice) => (
        <Menu.CheckboxItem
          key={choice.value}
          checked={chosen.includes(choice.value)}
          onCheckedChange={(isOn) =>
            onChange(isOn ? [...chosen, choice.value] : chosen.filter((value) => value !== choice.value))
          }
          className={ITEM}
        >
          <Menu.CheckboxItemIndicator render={<Check size={14} />} />
          <ItemText {...choice} />
        </Menu.CheckboxItem>
      ))}
    </Frame>
  );
}

import { LAYER_LABELS, type Profile, plural, visibleLine } from '@skillscope/core/presentation';
import { type ReactElement, useRef, useState } from 'react';
import { useRead } from '../api/use-read.ts';
import { useEditing } from '../editing/editing.tsx';
import { LayerPicker } from '../editing/layer-picker.tsx';
import { Message } from '../ui/message.tsx';

export function Profiles(): ReactElement {
  const profiles = useRead('profiles', {}).data?.profiles;
  const { send, isReadOnly } = useEditing();
  const [name, setName] = useState('');
  const picker = useRef<HTMLInputElement>(null);

  async function importFrom(input: HTMLInputElement): Promise<void> {
    const text = await input.files?.[0]?.text();
    // Otherwise picking the same file again would be no change.
    input.value = '';
    if (text !== undefined) send({ type: 'import-profile', text });
  }

  return (
    <>
      <form
        className="flex gap-2 border-b px-5 py-3"
        onSubmit={(event) => {
          event.preventDefault();
          send({ type: 'save-profile', name: name.trim() }, { onDone: () => setName('') });
        }}
      >
        <input
          aria-label="Name of the profile"
          placeholder="A name, such as Writing"
          value={name}
          onChange={({ target }) => setName(target.value)}
          className="field max-w-64"
        />
        <button type="submit" className="button" disabled={isReadOnly || !name.trim()}>
          Save the current states
        </button>
        <button type="button" className="button mr-auto" disabled={isReadOnly} onClick={() => picker.current?.click()}>
          Import…
        </button>
        <input ref={picker} type="file" accept=".json" hidden onChange={({ target }) => importFrom(target)} />
        <LayerPicker />
      </form>
      {profiles?.length === 0 && (
        <Message title="No profile is saved">
          A profile keeps the state of every skill and plugin under a name, so that you can come back to it, or apply it
          in another project.
        </Message>
      )}
      <ul aria-label="Profiles" className="divide-y">
        {profiles?.map((profile) => (
          <ProfileRow key={profile.name} profile={profile} />
        ))}
      </ul>
    </>
  );
}

function ProfileRow({ profile }: { profile: Profile }): ReactElement {
  const { name, skillOverrides, enabledPlugins, fault } = profile;
  const { send, ask, layer, isReadOnly } = useEditing();
  const plugins = Object.values(enabledPlugins);
  const title = `Apply ${visibleLine(name)} for "${LAYER_LABELS[layer]}"`;
  return (
    <li className="flex items-center gap-2 px-5 py-3">
      <p className="flex-1">
        <span className="font-medium">{visibleLine(name)}</span>
        {fault && <span className="wrap-anywhere block text-bad text-xs">{visibleLine(fault)}</span>}
        <span hidden={Boolean(fault)} className="block text-soft text-xs">
          {plural(Object.keys(skillOverrides).length, 'override')}
          {plugins.length > 0 && `, ${plugins.filter(Boolean).length} of ${plural(plugins.length, 'plugin')} on`}
        </span>
      </p>
      <button
        type="button"
        className="button"
        disabled={Boolean(fault)}
        onClick={() => ask({ about: 'intent', title, intent: { type: 'apply-profile', name, layer } })}
      >
        Apply…
      </button>
      <button type="button" className="button" disabled={Boolean(fault)} onClick={() => download(profile)}>
        Export
      </button>
      <button
        type="button"
        className="button"
        disabled={isReadOnly}
        onClick={() => send({ type: 'remove-profile', name })}
      >
        Remove
      </button>
    </li>
  );
}

function download(profile: Profile): void {
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(profile, null, 2)}\n`], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: `${profile.name}.json` }).click();
  URL.revokeObjectURL(href);
}

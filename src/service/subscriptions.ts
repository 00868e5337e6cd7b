import type { Game } from '../game/game';
import { splitTopic, type Topic } from '../store/database/topics';
import type { Tournament } from '../tournament/tournament';
import type { Cancel } from './time';

/** What is published for each kind of topic. */
interface Messages {
  /**
   * The game as it is stored, or null once it is deleted. A subscriber may get the same version
   * twice.
   */
  game: Game | null;
  /** One of the account's games, in the same way, or word that changes may have been missed. */
  account: { readonly id: string; readonly game: Game | null } | 'missed';
  /** As for a game. */
  tournament: Tournament | null;
  /** These two say only that there is something new to read. */
  tokens: null;
  rematch: null;
}

export type Listener<Kind extends keyof Messages> = (message: Messages[Kind]) => void;

interface Subscribers {
  readonly listeners: Set<(message: never) => void>;
  readonly reload: (part?: string) => void;
}

/** This process's subscribers, by topic. */
export class Subscriptions {
  private readonly byTopic = new Map<Topic, Subscribers>();

  /** `reload` reads the topic from the database and publishes it. It is called when another server has changed it. */
  subscribe<Kind extends keyof Messages>(
    topic: Topic<Kind>,
    listener: Listener<Kind>,
    reload: (part?: string) => void,
  ): Cancel {
    const subscribers = this.byTopic.get(topic) ?? { listeners: new Set(), reload };
    const { listeners } = subscribers;
    listeners.add(listener);
    this.byTopic.set(topic, subscribers);
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.byTopic.delete(topic);
    };
  }

  /** For a topic whose subscribers each read the database for themselves. */
  onChange(topic: Topic<'tokens' | 'rematch'>, listener: () => void): Cancel {
    return this.subscribe(topic, listener, () => this.publish(topic, null));
  }

  publish<Kind extends keyof Messages>(topic: Topic<Kind>, message: Messages[Kind]): void {
    this.byTopic.get(topic)?.listeners.forEach((listener) => listener(message as never));
  }

  /** Does nothing for a topic that has no subscriber here. */
  reload(topic: Topic): void {
    const [whole, part] = splitTopic(topic);
    this.byTopic.get(whole)?.reload(part);
  }

  reloadAll(): void {
    for (const { reload } of [...this.byTopic.values()]) reload();
  }
}

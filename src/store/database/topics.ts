/** Something that can change and be subscribed to, written as its kind and its id: `game:q1Vb3kQx0cYw7Lr2`. */
export type Topic<Kind extends string = string> = `${Kind}:${string}`;

export const gameTopic = (id: string): Topic<'game'> => `game:${id}`;

/** The games in which an account holds or is offered a seat. */
export const accountTopic = (username: string): Topic<'account'> => `account:${username}`;

/** An account's tokens, when some are revoked. */
export const tokensTopic = (username: string): Topic<'tokens'> => `tokens:${username}`;

/** The offer of a rematch of a game. */
export const rematchTopic = (id: string): Topic<'rematch'> => `rematch:${id}`;

export const tournamentTopic = (id: string): Topic<'tournament'> => `tournament:${id}`;

/** Names the part of a topic that changed, so that its subscribers need not read all of it again. */
export const partOf = (topic: Topic, part: string): Topic => `${topic}/${part}`;

export const splitTopic = (topic: Topic): [whole: Topic, part?: string] =>
  topic.split('/') as [Topic, string?];

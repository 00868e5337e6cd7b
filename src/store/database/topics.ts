/** Something that can change and be subscribed to, written as its kind and its id: `game:q1Vb3kQx0cYw7Lr2`. */
export type Topic<Kind extends string = string> = `${Kind}:${string}`;

export const gameTopic = (id: string): Topic<'game'> => `game:${id}`;

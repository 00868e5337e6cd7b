/** The Swiss rules as the manual words them, applied to every possible round. It shares no code with the product. */
const WORTH = {
  '1-0': [1, 0],
  '0-1': [0, 1],
  '1/2-1/2': [0.5, 0.5],
  '+-': [1, 0],
  '-+': [0, 1],
  '--': [0, 0],
};

function historyOf(id, rounds) {
  const history = { points: 0, seats: [], opponents: [], hadBye: false };
  for (const { boards, bye } of rounds) {
    if (bye === id) Object.assign(history, { points: history.points + 1, hadBye: true });
    for (const { player1, player2, result } of boards) {
      const seat = [player1, player2].indexOf(id);
      if (seat < 0) continue;
      history.points += WORTH[result][seat];
      if (!/\d/.test(result)) continue;
      history.seats.push(seat);
      history.opponents.push(seat === 0 ? player2 : player1);
    }
  }
  return history;
}

const countOf = (seats, seat) => seats.filter((had) => had === seat).length;

function dueSeatOf(seats) {
  if (countOf(seats, 0) !== countOf(seats, 1)) return countOf(seats, 0) < countOf(seats, 1) ? 0 : 1;
  return seats.length === 0 ? null : 1 - seats.at(-1);
}

/** Gives the function that rates a round by the four criteria, lower being better, or gives null if it is illegal. */
export function judgeOf(entrants, rounds) {
  const of = Object.fromEntries(entrants.map((id) => [id, historyOf(id, rounds)]));
  return ({ boards, bye }) => {
    if (bye && of[bye].hadBye) return null;
    let [excessive, squares, inDueSeat] = [0, 0, 0];
    for (const { player1, player2 } of boards) {
      if (of[player1].opponents.includes(player2)) return null;
      squares += (of[player1].points - of[player2].points) ** 2;
      for (const [seat, id] of [player1, player2].entries()) {
        const seats = [...of[id].seats, seat];
        const isRun = countOf(seats.slice(-3), seat) === 3;
        if (isRun || countOf(seats, seat) - countOf(seats, 1 - seat) >= 3) excessive++;
        if (dueSeatOf(of[id].seats) === seat) inDueSeat++;
      }
    }
    return [excessive, bye ? of[bye].points : 0, squares, entrants.length - inDueSeat];
  };
}

function* everyRound(ids, bye = null) {
  if (ids.length % 2 === 1) {
    for (const id of ids)
      yield* everyRound(
        ids.filter((other) => other !== id),
        id,
      );
    return;
  }
  const [first, ...rest] = ids;
  if (!first) return yield { boards: [], bye };
  for (const second of rest) {
    const others = rest.filter((other) => other !== second);
    for (const { boards } of everyRound(others)) {
      yield { boards: [{ player1: first, player2: second }, ...boards], bye };
      yield { boards: [{ player1: second, player2: first }, ...boards], bye };
    }
  }
}

const compare = (a, b) => a.map((value, index) => value - b[index]).find(Boolean) ?? 0;

/** The rating of the best legal round, or null if there is none. */
export function bestRating(entrants, rounds) {
  const judge = judgeOf(entrants, rounds);
  let best = null;
  for (const round of everyRound(entrants)) {
    const rating = judge(round);
    if (rating && (!best || compare(rating, best) < 0)) best = rating;
  }
  return best;
}

export const refusals = {
  occupied: 'That point is taken',
  forbidden_move: 'That point is forbidden',
  outside_zone: 'That point is out of the zone',
  symmetric_offer: 'Two of those offers are symmetric',
  not_your_turn: 'It is not your turn',
  action_not_allowed: 'That is not allowed now',
  version_conflict: 'The game has just changed',
  game_over: 'The game is over',
  game_not_found: 'There is no such game',
  unreadable_record: 'That file cannot be read',
  rate_limited: 'Too many requests',
};

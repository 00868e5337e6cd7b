/**
 * For each error code that has several causes, the names of those causes. Clients choose their
 * messages by these names.
 */
export const KINDS_BY_CODE = {
  malformed_json: ['not_unicode', 'not_json'],
  invalid_request: [
    'invalid_field',
    'version_ahead',
    'too_slow',
    'not_http',
    'content_encoding',
    'undecodable',
  ],
  token_required: ['seat_token', 'api_key', 'admin_token'],
  invalid_token: ['seat_token', 'api_key', 'admin_token'],
  not_permitted: ['other_seat', 'computer_seat', 'hint_in_token_game', 'no_admin_token'],
  not_found: ['route', 'position'],
  game_over: ['game_finished', 'position_decided'],
  action_not_allowed: [
    'waiting_for_opponent',
    'seats_taken',
    'too_late_to_abort',
    'time_not_up',
    'not_due',
    'declared_count',
    'offer_count',
    'not_offered',
    'no_draw_offer',
    'no_takebacks',
    'no_undo_request',
    'answer_undo_first',
    'nothing_to_undo',
    'no_time_to_undo',
    'already_asked',
    'asked_this_move',
    'too_many_events',
  ],
  payload_too_large: ['body', 'headers', 'games'],
  symmetric_offer: ['same_point', 'symmetric_points'],
  unreadable_record: [
    'empty_file',
    'no_game',
    'binary_file',
    'archive',
    'bad_form',
    'every_game_failed',
    'broken_syntax',
    'cut_off',
    'too_long',
    'too_deep',
    'newer_version',
    'other_game',
    'unsupported_size',
    'conflicting_settings',
    'setup_stones',
    'not_a_move',
    'wrong_color',
    'move_missing',
    'colors_listed_apart',
    'colors_unknown',
    'games_joined',
    'rules_needed',
    'contradicts_itself',
  ],
  unrepresentable: ['has_pass', 'unsupported_size', 'misread'],
  rate_limited: ['requests', 'streams'],
  unavailable: ['database', 'writes_failing', 'overloaded', 'stopping', 'page_not_built'],
} as const;

type Kinds = typeof KINDS_BY_CODE;

export type KindOf<Code extends keyof Kinds> = Kinds[Code][number];
export type Kind = KindOf<keyof Kinds>;

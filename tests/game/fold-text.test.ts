import { foldText } from '../../src/game/fold-text';

test.each([
  ['Zoë MÜLLER', 'zoe muller'],
  ['Zoe\u0308', 'zoe'],
  ['ＡＮＮＡ\u3000１', 'anna 1'],
  ['Straße STRAẞE', 'strasse strasse'],
  ['İlkay Işık', 'ilkay isik'],
  ['Łukasz Søren Đặng', 'lukasz soren dang'],
  ['ΟΔΟΣ οδός', 'οδοσ οδοσ'],
  ['Артём', 'артем'],
  ['d’Été', "d'ete"],
  [' two\r\n\tlines ', 'two lines'],
  ['soft\u00adhyphen', 'softhyphen'],
  ['ｶﾞｲ', 'ガイ'],
  ['한국 李小梅', '한국 李小梅'],
])('%j is folded to %j', (text, folded) => {
  expect(foldText(text)).toBe(folded);
});

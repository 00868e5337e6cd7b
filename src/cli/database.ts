import { Store } from '../store/store';
import { Failure, messageOf } from './failure';

export async function openStore(url: string, options: { asServer: boolean }): Promise<Store> {
  try {
    return await Store.open(url, options);
  } catch (error) {
    throw new Failure(`Cannot use the database ${url} (DATABASE_URL): ${messageOf(error)}.`);
  }
}

import { once } from 'node:events';
import { z } from 'zod';
import { STUDY_FORMATS, STUDY_WARNINGS } from '../../service/published';
import { MAX_STUDY_FILE_BYTES } from '../../service/studies/imports';
import { sendPrivate } from '../accounts/send-private';
import { ImportQuery } from '../archive/schemas';
import { uploadedFile } from '../archive/upload';
import { requestCutOff } from '../read-body';
import { json, route } from '../route';
import { Rules } from '../values';
import { CreatedStudy, Title } from './schemas';

const StudyImportQuery = ImportQuery.pick({ visibility: true, encoding: true }).extend({
  rules: Rules.optional().describe('For a tree whose file does not state its rules.'),
  size: ImportQuery.shape.size.describe('For an SGF tree that does not state its size.'),
  title: Title.optional().describe("For all the file's trees, in place of SGF's `GN`."),
});

const ImportedStudy = CreatedStudy.pick({ id: true, title: true, nodeCount: true, token: true })
  .extend({ warnings: z.array(z.enum(STUDY_WARNINGS)) })
  .meta({ id: 'ImportedStudy' });

const StudyImportReport = z
  .object({ studies: z.array(ImportedStudy) })
  .meta({ id: 'StudyImportReport' });

/** `/studies/import` would also match `/studies/:id`, so these routes are mounted first. */
export const STUDY_FILE_ROUTES = [
  route(
    {
      name: 'importStudies',
      method: 'post',
      path: '/studies/import',
      tag: 'Studies',
      summary: 'Import the trees of an SGF or RenLib file as studies',
      description:
        'The format is detected from the bytes. If any tree cannot be read, nothing is stored.',
      credential: 'creator',
      query: StudyImportQuery,
      uploadLimit: MAX_STUDY_FILE_BYTES,
      answers: { 201: json('A study for each tree, with its token.', StudyImportReport) },
      problems: ['unreadable_record', 'payload_too_large'],
    },
    async ({ req, res, query, caller }, { service }) => {
      const checkWanted = (): void => {
        if (res.closed) throw requestCutOff();
      };
      const options = { ...query, creator: caller, checkWanted };
      const studies = await service.studyImports.import(await uploadedFile(req), options);
      sendPrivate(res, 201, { studies });
    },
  ),

  route(
    {
      name: 'exportStudy',
      method: 'get',
      path: '/studies/:id/export',
      tag: 'Studies',
      summary: 'Export a study as SGF or as a RenLib library',
      description:
        '`lib` holds only a 15x15 study that starts on an empty board with Black to move. If the study changes during the export, the answer is 409 or, once the file has begun, the connection is cut.',
      credential: 'none',
      query: z.strictObject({ format: z.enum(STUDY_FORMATS).default('sgf') }),
      answers: {
        200: {
          description: 'The file, with a name to save it under.',
          headers: ['Content-Disposition'],
          content: {
            'application/x-go-sgf': z.string(),
            'application/octet-stream': z.string().meta({ format: 'binary' }),
          },
        },
      },
      problems: ['unrepresentable', 'version_conflict'],
    },
    async ({ req, res, query }, { service, openResponses }) => {
      const file = await service.studyExports.open(req.params.id, query.format);
      const signal = openResponses.admit(req, res);
      const describe = (): void => void res.attachment(file.fileName).type(file.mediaType);
      if (req.method === 'HEAD') describe();
      else {
        for await (const chunk of file.chunks(signal)) {
          // Until the first chunk the export may still be refused, and a refusal is no attachment.
          if (!res.headersSent) describe();
          if (!res.write(chunk)) await once(res, 'drain', { signal }).catch(() => {});
        }
      }
      if (signal.aborted) res.destroy();
      else res.end();
    },
  ),
];

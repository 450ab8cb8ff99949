openapi: 3.1.0
info:
  title: motjuste
  version: "1"
  summary: Terms, fuzzy matches, completions and checks from a translator's own files.
  description: >-
    Served by `motjuste serve --http`. Offsets count UTF-16 units of the plain text.
    A body may hold 256 KB, and an answer may take 20 seconds. Requests from web pages are refused.
  license: { name: MIT, identifier: MIT }
servers:
  - url: http://localhost:8888
security: [{}, { bearer: [] }, { basic: [] }]

paths:
  /motjuste/lookup:
    post:
      operationId: lookup
      summary: Rank a term's translations.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [term]
              properties:
                term: { type: string }
                sentence: { type: string, description: The sentence that the term stands in. }
                before: { type: array, items: { type: string }, description: The sentences before that one. }
                synonyms: { type: array, items: { type: string }, description: "Leave it out to have them found; [] uses none." }
                method: { enum: [plain, topk, smoothing, sum, mises], description: A published method of guessing, in place of the best. }
                limit: { type: integer, minimum: 0 }
                languages: { $ref: "#/components/schemas/Languages" }
      responses:
        "200":
          description: The candidates, or null if there are none.
          content:
            application/json:
              schema: { oneOf: [{ $ref: "#/components/schemas/Ranking" }, { type: "null" }] }
        default: { $ref: "#/components/responses/Error" }

  /motjuste/matches:
    post:
      operationId: matches
      summary: Find the translations of similar sources.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: { type: string }
                limit: { type: integer, minimum: 0 }
                languages: { $ref: "#/components/schemas/Languages" }
      responses:
        "200":
          description: The matches, best first.
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Match" } }
        default: { $ref: "#/components/responses/Error" }

  /motjuste/segment:
    post:
      operationId: segment
      summary: Get terms, matches, completions and findings for one segment.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: { type: string, description: The source. }
                translation: { type: string, description: The target so far. }
                cursor: { type: integer, minimum: 0, description: In the translation; its end by default. }
                before:
                  type: array
                  description: The preceding segments, in order. The last 100 are read.
                  items:
                    type: object
                    required: [text]
                    properties: { text: { type: string }, translation: { type: string } }
                languages: { $ref: "#/components/schemas/Languages" }
      responses:
        "200":
          description: All that there is to say about the segment.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Segment" }
        default: { $ref: "#/components/responses/Error" }

  /tmserver/languages/:
    get:
      operationId: tmserverLanguages
      summary: List the project's languages, in lower case with underscores.
      responses:
        "200":
          description: The languages.
          content:
            application/json:
              schema:
                type: object
                required: [sourceLanguages, targetLanguages]
                properties:
                  sourceLanguages: { type: array, items: { type: string } }
                  targetLanguages: { type: array, items: { type: string } }
        default: { $ref: "#/components/responses/Error" }

  /tmserver/{source}/{target}/unit/{text}:
    get:
      operationId: tmserverUnit
      summary: Find fuzzy matches, as a tmserver does.
      parameters:
        - { name: source, in: path, required: true, schema: { type: string } }
        - { name: target, in: path, required: true, schema: { type: string } }
        - { name: text, in: path, required: true, schema: { type: string } }
        - { name: min_similarity, in: query, schema: { type: number, minimum: 0, default: 70 } }
        - { name: max_candidates, in: query, schema: { type: integer, minimum: 0, default: 5 }, description: At most 50 are returned. }
      responses:
        "200":
          description: The matches, best first. There are none for languages that the project lacks.
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required: [source, target, quality]
                  properties: { source: { type: string }, target: { type: string }, quality: { type: number } }
        default: { $ref: "#/components/responses/Error" }

components:
  securitySchemes:
    bearer: { type: http, scheme: bearer, description: "The value of MOTJUSTE_TOKEN, if the server has one." }
    basic: { type: http, scheme: basic, description: "Any user name, with the token as the password." }

  responses:
    Error:
      description: >-
        400 wrong parameters, 401 wrong token, 403 a web page or a foreign host name, 404 unknown path or languages,
        405 wrong method, 413 too large, 415 not JSON, 503 no answer in time.
      content:
        application/json:
          schema: { type: object, required: [error], properties: { error: { type: string } } }

  schemas:
    Languages:
      type: object
      description: Needed only where the project has several pairs.
      properties: { source: { type: string }, target: { type: string } }

    Stretch:
      type: object
      required: [start, end]
      properties: { start: { type: integer }, end: { type: integer } }

    Ranking:
      type: object
      required: [term, candidates]
      properties:
        term: { type: string }
        candidates: { type: array, items: { $ref: "#/components/schemas/Candidate" } }
        phrase: { $ref: "#/components/schemas/Ranking", description: A longer term that this one is part of. }

    Candidate:
      type: object
      required: [text, probability, origin, triggers]
      properties:
        text: { type: string }
        probability: { type: number }
        origin: { enum: [glossary, memory, document, dictionary, synonym, guess] }
        count: { type: integer, description: Its uses in the memory. }
        usual: { type: boolean, description: "It is the most frequent, whatever the context." }
        synonyms: { type: array, items: { type: string } }
        note: { type: string }
        triggers:
          type: array
          items:
            type: object
            required: [text]
            properties:
              text: { type: string }
              sentencesBack: { type: integer }
              translation: { type: string }
              effect: { type: number, description: The probability that the candidate loses without it. }
        example:
          type: object
          properties: { source: { type: string }, target: { type: string }, origin: { type: string }, line: { type: integer } }

    Match:
      type: object
      required: [source, target, score, origin, diff]
      properties:
        source: { type: string }
        target: { type: string }
        score: { type: integer, minimum: 0, maximum: 100 }
        origin: { type: string, description: Its file. }
        tier: { enum: [project, personal, public] }
        date: { type: string, format: date }
        inContext: { type: boolean }
        repaired: { type: string, description: "The target with this source's numbers, codes or term, if that changes it." }
        diff:
          type: array
          items:
            type: object
            required: [op, text]
            properties: { op: { enum: [same, removed, added] }, text: { type: string } }

    Segment:
      type: object
      required: [source, translation, terms, matches, completions, findings]
      properties:
        source: { type: string }
        translation: { type: string }
        matches: { type: array, items: { $ref: "#/components/schemas/Match" } }
        terms:
          type: array
          items:
            allOf: [{ $ref: "#/components/schemas/Ranking" }, { $ref: "#/components/schemas/Stretch" }]
            required: [ambiguous, reason]
            properties:
              ambiguous: { type: boolean }
              reason: { type: string, description: "Why the best candidate is first, in plain English. It may be empty." }
        completions:
          type: array
          description: Best first. Each text replaces its stretch of the translation.
          items:
            $ref: "#/components/schemas/Stretch"
            required: [text, origin, detail]
            properties:
              text: { type: string }
              origin: { enum: [match, glossary, memory, document, source, dictionary, synonym, guess] }
              detail: { type: string }
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Stretch"
            required: [code, severity, message, side]
            properties:
              code: { type: string }
              severity: { enum: [error, warning, info, hint] }
              message: { type: string }
              side: { enum: [source, target] }

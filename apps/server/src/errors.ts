import { NoEffect, Refusal } from '@skillscope/core';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { ErrorReply } from './api.ts';

export class HttpError extends Error {
  readonly statusCode: number;

  constructor(statusCode: number, message: string) {
    super(message);
    this.statusCode = statusCode;
  }
}

export function replyWithError(error: FastifyError, _request: FastifyRequest, reply: FastifyReply): ErrorReply {
  reply.code(error instanceof Refusal ? 409 : (error.statusCode ?? 500));
  return errorReplyOf(error);
}

export function errorReplyOf(error: FastifyError): ErrorReply {
  if (error instanceof Refusal) {
    return {
      code: error.code,
      message: error.message,
      confirmPath: error.confirmPath,
      notes: error instanceof NoEffect ? error.notes : undefined,
    };
  }
  if (!error.statusCode) console.error(error);
  return {
    message: error.statusCode ? error.message : 'Skillscope failed. The terminal that started it has the details.',
  };
}

// What validate.js uses of a package that comes without types.
declare module "gltf-validator" {
  interface Message {
    code: string;
    message: string;
    pointer?: string;
    /** 0 is an error and 1 a warning. Higher ones are only notes. */
    severity: number;
  }
  export function validateBytes(
    data: Uint8Array,
    options: { maxIssues: number; externalResourceFunction: (uri: string) => Promise<Uint8Array> },
  ): Promise<{ issues: { messages: Message[] } }>;
}

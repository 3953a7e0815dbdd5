export const KEY = "not-a-real-key";
export const MODEL = "scripted-model";

const all = (value: string, ...names: string[]) => names.map((name) => [name, value] as const);

/** What a driver is told. It puts its server's address in place of `{origin}`. */
export const WORLD = {
  /** The variables that programs and their libraries read. Nothing of the student's overrides them. */
  variables: Object.fromEntries([
    ...all("{origin}/v1", "OPENAI_BASE_URL"),
    ...all(KEY, "OPENAI_API_KEY"),
    ...all(MODEL, "OPENAI_MODEL", "OPENAI_CHAT_MODEL", "OPENAI_CHAT_MODEL_ID", "OPENAI_RESPONSES_MODEL_ID"),

    ...all("{origin}", "AZURE_OPENAI_ENDPOINT", "AZURE_AI_PROJECT_ENDPOINT", "FOUNDRY_PROJECT_ENDPOINT"),
    ...all(KEY, "AZURE_OPENAI_API_KEY"),
    ...all(MODEL, "AZURE_OPENAI_DEPLOYMENT", "AZURE_OPENAI_DEPLOYMENT_NAME", "AZURE_OPENAI_MODEL"),
    ...all(MODEL, "AZURE_OPENAI_CHAT_DEPLOYMENT_NAME", "AZURE_OPENAI_RESPONSES_DEPLOYMENT_NAME"),
    ...all(MODEL, "AZURE_AI_MODEL_DEPLOYMENT_NAME", "FOUNDRY_MODEL"),
    ...all("2024-05-01-preview", "OPENAI_API_VERSION", "AZURE_OPENAI_API_VERSION"),
    // DefaultAzureCredential goes straight to the driver's `az`, past the student's own sign-in and the machine's.
    ...all("AzureCliCredential", "AZURE_TOKEN_CREDENTIALS"),

    ...all("{origin}", "ANTHROPIC_BASE_URL"),
    ...all(KEY, "ANTHROPIC_API_KEY"),
    ...all(MODEL, "ANTHROPIC_MODEL", "ANTHROPIC_CHAT_MODEL"),

    ...all("{origin}/v1", "GITHUB_ENDPOINT", "DEEPSEEK_BASE_URL", "DEEPSEEK_API_BASE", "MINIMAX_BASE_URL"),
    ...all("{origin}/v1", "DASHSCOPE_BASE_URL", "DASHSCOPE_API_BASE"),
    ...all(KEY, "GITHUB_TOKEN", "DEEPSEEK_API_KEY", "DASHSCOPE_API_KEY", "MINIMAX_API_KEY"),
    ...all(MODEL, "GITHUB_MODEL_ID", "DEEPSEEK_MODEL", "DASHSCOPE_MODEL", "MINIMAX_MODEL_ID"),
  ]),
  /** For libraries alone, so no message lists them. */
  settings: {
    // Otherwise each of Python's clients reads every root certificate as it is made, which plain HTTP has no use for.
    SSL_CERT_DIR: "no-certificates",
    // DashScope's own API is not played. This way its package is told what to write instead.
    DASHSCOPE_HTTP_BASE_URL: "{origin}/api/v1",
    // Frameworks that would otherwise report to their makers.
    DO_NOT_TRACK: "1",
    OTEL_SDK_DISABLED: "true",
    OPENAI_AGENTS_DISABLE_TRACING: "1",
    LANGSMITH_TRACING: "false",
    LITELLM_LOCAL_MODEL_COST_MAP: "True",
  },
  /** What `az account get-access-token` prints. */
  signIn: JSON.stringify({
    accessToken: KEY,
    expiresOn: "2100-01-01 00:00:00.000000",
    expires_on: 4_102_444_800,
    tokenType: "Bearer",
  }),
};

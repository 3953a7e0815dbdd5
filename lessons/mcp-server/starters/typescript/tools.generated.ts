// Generated from the lesson's tools.json.

/**
 * The time in 上海 or UTC at the fixed teaching instant. Not a live clock.
 */
export interface GetTimeArguments {
  location: "上海" | "UTC";
}

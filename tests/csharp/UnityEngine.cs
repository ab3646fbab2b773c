// As much of Unity as the sample names, so that it can be compiled.
namespace UnityEngine
{
    public class MonoBehaviour { }

    public static class Debug
    {
        public static void Log(object message) => System.Console.WriteLine(message);
    }
}

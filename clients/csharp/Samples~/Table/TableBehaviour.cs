using EmptySeat;
using UnityEngine;

/// <summary>Plays a seat with the first legal move. Your backend gives the app its token.</summary>
public sealed class TableBehaviour : MonoBehaviour
{
    public string gateway = "127.0.0.1:8080";
    public string token = "";

    private Seat seat;

    private async void Start()
    {
        seat = new Seat(gateway, token);
        seat.Updated += OnUpdated;
        seat.ConnectionChanged += connected => Debug.Log(connected ? "Back." : "Reconnecting.");
        seat.Ended += error => Debug.Log(error?.Message ?? "Goodbye.");
        await seat.OpenAsync();
    }

    // It is called on the main thread, so it may touch the scene.
    private async void OnUpdated(Update update)
    {
        foreach (var happened in update.News) Debug.Log(happened.Text);
        var stage = update.Table.Stage;
        try
        {
            if (stage == "finished") Debug.Log(seat.Verify().Fair ? "A fair deal." : "Not verified.");
            else if (update.Legal.Count > 0) await seat.MoveAsync(update.Table.Turn, update.Legal[0]);
            else if (stage is "lobby" or "between_hands" && update.Own?.Ready == false) await seat.ReadyAsync();
        }
        catch (RefusedException refused)
        {
            Debug.Log(refused.Message);
        }
    }

    private void OnApplicationPause(bool paused)
    {
        if (!paused) seat?.Wake();
    }

    private void OnDestroy() => seat?.Dispose();
}
